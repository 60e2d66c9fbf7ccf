// Numbers and strings in LEB128, which compresses well once lists are stored as differences.
#pragma once

#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"

namespace passlens {

/// The bytes of a 64-bit number. On a longer one, LLVM's decoder shifts out of range.
constexpr size_t longestNumber = 10;

class ByteWriter {
public:
  explicit ByteWriter(std::string &to) : stream(to) { stream.SetBuffered(); }
  ~ByteWriter() { stream.flush(); }

  void number(uint64_t value) { llvm::encodeULEB128(value, stream); }
  void signedNumber(int64_t value) { llvm::encodeSLEB128(value, stream); }
  /// Writes `value` as its distance from `previous`, which it then replaces.
  void delta(uint32_t value, uint32_t &previous) {
    signedNumber(int64_t{value} - previous);
    previous = value;
  }
  void hash(uint64_t value) {
    llvm::support::endian::write(stream, value, llvm::endianness::little);
  }
  void string(llvm::StringRef text) {
    number(text.size());
    stream << text;
  }

private:
  llvm::raw_string_ostream stream;
};

/// After the first fault it reads zeros, and ok() is false. LLVM's DataExtractor would take several
/// times as long over an op table.
class ByteReader {
public:
  explicit ByteReader(llvm::StringRef bytes) : left(bytes) {}

  uint64_t number() { return decode(llvm::decodeULEB128); }
  int64_t signedNumber() { return decode(llvm::decodeSLEB128); }
  /// The length of a list whose entries take `leastBytes` or more, so never more than would fit.
  size_t count(size_t leastBytes = 1) {
    uint64_t length = number();
    return require(length <= left.size() / leastBytes) ? length : 0;
  }
  uint32_t delta(uint32_t &previous) { return previous += static_cast<uint32_t>(signedNumber()); }
  uint64_t hash() {
    llvm::StringRef bytes = take(sizeof(uint64_t));
    return valid ? llvm::support::endian::read64le(bytes.data()) : 0;
  }
  llvm::StringRef string() { return take(count()); }
  llvm::StringRef rest() const { return left; }

  /// Records a fault unless `condition` holds.
  bool require(bool condition) {
    if (!condition) {
      valid = false;
      left = left.take_back(0);
    }
    return condition;
  }
  bool ok() const { return valid; }

private:
  template <typename Number>
  Number decode(Number (*read)(const uint8_t *, unsigned *, const uint8_t *, const char **)) {
    if (!require(!left.empty()))
      return 0;
    unsigned length = 0;
    const char *error = nullptr;
    Number value =
        read(left.bytes_begin(), &length, left.take_front(longestNumber).bytes_end(), &error);
    left = left.substr(length);
    return require(!error) ? value : 0;
  }

  llvm::StringRef take(size_t size) {
    llvm::StringRef bytes = left.take_front(require(size <= left.size()) ? size : 0);
    left = left.drop_front(bytes.size());
    return bytes;
  }

  llvm::StringRef left;
  bool valid = true;
};

} // namespace passlens
