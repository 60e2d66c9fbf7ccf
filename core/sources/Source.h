#pragma once

#include "core/trace/TraceFile.h"

namespace passlens {

/// MLIR that has not been parsed yet.
struct ModuleSource {
  /// What locations call the file.
  std::string name;
  /// Bytecode, or decoded text.
  std::string content;

  bool isBytecode() const;
};

using Source = std::variant<ModuleSource, std::shared_ptr<TraceFile>>;

/// Opens a file, a pipe or `-`, and tells by its content what it is.
llvm::Expected<Source> readSource(llvm::StringRef path);

} // namespace passlens
