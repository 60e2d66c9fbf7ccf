// What the commands that run a source's steps again have in common.
#pragma once

#include "core/reduce/Case.h"
#include "core/runtime/CompiledProgram.h"

namespace passlens {

/// Reads the source until `step`, which may be `last`, is finished or a pass has failed.
llvm::Expected<reduce::Origin> readOrigin(const SourceOptions &options, llvm::StringRef step);
/// The same, for a step that is to be lowered and run.
llvm::Expected<reduce::Origin> readOriginToRun(const SourceOptions &options, llvm::StringRef step);

/// The step that `name` stands for, or without a name the first that failed.
llvm::Expected<size_t> chooseFailure(const TraceView &trace,
                                     const std::optional<std::string> &name);

/// `passlens export --format repro`. Gives the exit status.
llvm::Expected<int> exportReproducer(const SourceOptions &options,
                                     const std::optional<std::string> &step,
                                     const std::string &output);

/// Compiles a module's file, which may be compressed.
llvm::Expected<runtime::CompiledProgram> buildModule(const std::string &path,
                                                     const runtime::BuildOptions &options);

} // namespace passlens
