#pragma once

#include "core/sources/LogReader.h"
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

using Source = std::variant<ModuleSource, std::shared_ptr<TraceFile>, LogSource>;

/// Opens a file, a folder, a pipe or `-`, and tells by its content what it is. A single dump with
/// its header is a log, unless `wantsModule`. A pipe is waited for until `stop`.
llvm::Expected<Source> readSource(llvm::StringRef path, bool wantsModule,
                                  const std::stop_token &stop);

} // namespace passlens
