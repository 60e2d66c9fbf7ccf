#include "core/sources/Source.h"

#include "core/support/Errors.h"
#include "core/support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace passlens {
namespace {

/// Whether the text has headers of pass dumps. One dump alone, pasted with its header, is a module.
bool isLog(llvm::StringRef text) {
  int headers = 0;
  for (size_t at = text.find(" IR Dump "); at != llvm::StringRef::npos && headers < 2;
       at = text.find(" IR Dump ", at + 1)) {
    llvm::StringRef before = text.take_front(at);
    bool followsMarker = before.consume_back("// -----//") || before.consume_back("// ***") ||
                         before.consume_back("***");
    // Tests of MLIR quote headers after `// CHECK:`.
    headers += followsMarker && !before.take_back(16).rtrim(' ').ends_with(':');
  }
  return headers >= 2;
}

llvm::Error refuseLog(llvm::StringRef path) {
  return makeError("'{0}' is a log of pass dumps, which passlens cannot read; save one dump as a "
                   "file of its own, or give the module and --pipeline",
                   path);
}

} // namespace

bool ModuleSource::isBytecode() const { return isMlirBytecode(content); }

llvm::Expected<Source> readSource(llvm::StringRef path) {
  bool isStdin = path == "-";
  if (!isStdin && llvm::sys::fs::is_directory(path))
    return makeError("'{0}' is a folder; give a module or a trace", path);
  std::string name = isStdin ? "<stdin>" : path.str();
  // Mapped, so that a trace or a huge log is not read just to be told apart.
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path, /*IsText=*/false,
                                                   /*RequiresNullTerminator=*/false);
  if (!buffer)
    return makeError("cannot read '{0}': {1}", name, buffer.getError().message());
  llvm::StringRef bytes = (*buffer)->getBuffer();

  if (bytes.starts_with(TraceFile::magic)) {
    auto database = !isStdin && llvm::sys::fs::is_regular_file(path)
                        ? Database::open(path, name)
                        : Database::fromBytes(bytes, name);
    if (!database)
      return database.takeError();
    return TraceFile::open(std::move(*database));
  }
  if (isMlirBytecode(bytes))
    return ModuleSource{name, bytes.str()};
  if (isLog(bytes))
    return refuseLog(name);

  std::string text = decodeText(bytes.str());
  if (llvm::StringRef(text).take_front(4096).contains('\0'))
    return makeError("'{0}' is not MLIR text, MLIR bytecode or a passlens trace; if it is "
                     "compressed, unpack it first",
                     name);
  if (isLog(text))
    return refuseLog(name);
  return ModuleSource{name, std::move(text)};
}

} // namespace passlens
