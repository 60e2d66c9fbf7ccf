#include "core/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace passlens {
namespace {

/// The length of the character that starts `text`, or 0 if a terminal must not see it.
size_t safeLength(llvm::StringRef text) {
  const unsigned char *bytes = text.bytes_begin();
  if (llvm::isASCII(text.front()))
    return llvm::isPrint(text.front()) || text.front() == '\n' || text.front() == '\t';
  if (!llvm::isLegalUTF8Sequence(bytes, text.bytes_end()))
    return 0;
  bool isC1Control = bytes[0] == 0xC2 && bytes[1] < 0xA0;
  return isC1Control ? 0 : llvm::getNumBytesForUTF8(bytes[0]);
}

} // namespace

std::string terminalSafe(llvm::StringRef text) {
  std::string safe;
  safe.reserve(text.size());
  while (!text.empty()) {
    size_t length = llvm::find_if_not(text, [](char c) { return llvm::isPrint(c); }) - text.begin();
    length = length ? length : safeLength(text);
    if (length)
      safe += text.take_front(length);
    else
      safe += '\\' + llvm::toHex(text.take_front());
    text = text.drop_front(length ? length : 1);
  }
  return safe;
}

std::string decodeText(std::string bytes) {
  llvm::ArrayRef<char> raw(bytes.data(), bytes.size());
  if (std::string utf8;
      llvm::hasUTF16ByteOrderMark(raw) && llvm::convertUTF16ToUTF8String(raw, utf8))
    bytes = std::move(utf8);
  if (bytes.starts_with("\xEF\xBB\xBF"))
    bytes.erase(0, 3);

  size_t kept = bytes.find('\r');
  if (kept == std::string::npos)
    return bytes;
  for (size_t next = kept; next < bytes.size(); ++next)
    if (bytes[next] != '\r')
      bytes[kept++] = bytes[next];
    else if (bytes[next + 1] != '\n')
      bytes[kept++] = '\n';
  bytes.resize(kept);
  return bytes;
}

} // namespace passlens
