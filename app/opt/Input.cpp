#include "app/opt/Input.h"

#include "core/support/Errors.h"
#include "core/support/Text.h"

namespace passlens {

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readInput(llvm::StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return makeError("cannot read '{0}': {1}", path, buffer.getError().message());
  llvm::StringRef bytes = (*buffer)->getBuffer();
  if (isMlirBytecode(bytes))
    return std::move(*buffer);
  return llvm::MemoryBuffer::getMemBufferCopy(decodeText(bytes.str()),
                                              (*buffer)->getBufferIdentifier());
}

} // namespace passlens
