// Builds and runs programs. Both happen in child processes, since either may crash or hang.
#pragma once

#include "core/runtime/RunOptions.h"
#include "core/runtime/RunReport.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <stop_token>

namespace passlens::runtime {

struct BuildOptions {
  /// Replaces the built-in pipeline unless it is empty.
  std::string pipeline;
  /// One entry for each `--device`.
  std::vector<std::string> devices;
  /// Empty for this machine's.
  std::string targetCpu;
  std::vector<std::string> passPlugins, dialectPlugins;
  /// Adds the plain kernels that RunOptions::verify needs.
  bool withReferences = false;
};

/// A program that is ready to run. Copies share it, and it may be used from any thread. Each call
/// blocks until its child process ends; a stop request kills the child and gives an error.
class CompiledProgram {
public:
  /// Runs the pipeline on a module file and generates code for the result.
  static llvm::Expected<CompiledProgram>
  build(llvm::StringRef modulePath, const BuildOptions &options, const std::stop_token &stop = {});
  /// The same for a module's text, which locations call `<stdin>`.
  static llvm::Expected<CompiledProgram>
  buildText(llvm::StringRef text, const BuildOptions &options, const std::stop_token &stop = {});
  /// Generates code for the text of a pipeline's last snapshot.
  static llvm::Expected<CompiledProgram> buildSnapshot(llvm::StringRef text,
                                                       const std::stop_token &stop = {});

  /// The public functions.
  llvm::Expected<std::vector<Signature>> signatures(const std::stop_token &stop = {}) const;

  /// A failed check or assertion is part of the report. Bad inputs and crashes are errors.
  llvm::Expected<RunReport> run(const RunOptions &options, const std::stop_token &stop = {}) const;

  /// Runs with this process's standard streams, as passlens-run would. Gives the exit status.
  llvm::Expected<int> runInTerminal(const RunOptions &options) const;

  /// Writes the program for passlens-run, unless that would replace one of `inputs`.
  llvm::Error save(llvm::StringRef path, llvm::ArrayRef<std::string> inputs) const;

private:
  struct Files;
  static llvm::Expected<CompiledProgram>
  compile(std::vector<std::string> arguments, llvm::StringRef input, const std::stop_token &stop);
  explicit CompiledProgram(std::shared_ptr<const Files> files) : files(std::move(files)) {}

  std::shared_ptr<const Files> files;
};

} // namespace passlens::runtime
