// Numbers and strings in LEB128, which compresses well once lists are stored as differences.
#pragma once

#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"

namespace passlens {

class ByteWriter {
public:
  explicit ByteWriter(std::string &to) : stream(to) { stream.SetBuffered(); }
  ~ByteWriter() { stream.flush(); }

  void number(uint64_t value) { llvm::encodeULEB128(value, stream); }
  /// Writes `value` as its distance from `previous`, which it then replaces.
  void delta(uint32_t value, uint32_t &previous) {
    llvm::encodeSLEB128(int64_t{value} - previous, stream);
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

/// After the first fault it reads zeros, and ok() is false.
class ByteReader {
public:
  explicit ByteReader(llvm::StringRef bytes) : data(bytes, /*IsLittleEndian=*/true, 0) {}
  ~ByteReader() { llvm::consumeError(cursor.takeError()); }

  uint64_t number() { return data.getULEB128(cursor); }
  /// The length of a list whose entries take a byte or more, so never more than the bytes left.
  size_t count() {
    uint64_t length = number();
    return require(length <= rest().size()) ? length : 0;
  }
  uint32_t delta(uint32_t &previous) {
    return previous += static_cast<uint32_t>(data.getSLEB128(cursor));
  }
  uint64_t hash() { return data.getU64(cursor); }
  llvm::StringRef string() { return data.getBytes(cursor, number()); }
  llvm::StringRef rest() const { return data.getData().substr(cursor.tell()); }

  /// Records a fault unless `condition` holds.
  bool require(bool condition) {
    valid &= condition;
    return condition;
  }
  bool ok() { return valid && cursor; }

private:
  llvm::DataExtractor data;
  llvm::DataExtractor::Cursor cursor{0};
  bool valid = true;
};

} // namespace passlens
