#include "app/opt/Input.h"

#include "core/support/Errors.h"
#include "core/support/Limits.h"
#include "core/support/Text.h"

namespace passlens {

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readInput(llvm::StringRef path) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return makeError("cannot read '{0}': {1}", path, buffer.getError().message());
  llvm::StringRef bytes = (*buffer)->getBuffer();
  if (isMlirBytecode(bytes))
    return std::move(*buffer);
  std::string text = decodeText(bytes.str());
  // Traces, archives and programs all have a zero byte this early.
  if (llvm::StringRef(text).take_front(16).contains('\0'))
    return makeError("'{0}' is neither MLIR text nor bytecode; if it is a trace or compressed, "
                     "'passlens show FILE --step 0' prints its module",
                     path);
  if (llvm::Error error = limits::checkNesting(path, text))
    return error;
  return llvm::MemoryBuffer::getMemBufferCopy(text, (*buffer)->getBufferIdentifier());
}

} // namespace passlens
