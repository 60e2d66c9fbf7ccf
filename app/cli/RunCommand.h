#pragma once

#include "core/runtime/CompiledProgram.h"

namespace CLI {
class App;
} // namespace CLI

namespace passlens {

/// `passlens run`: compiles a module and runs it.
class RunCommand {
public:
  /// Adds MODULE and the flags of running to the subcommand.
  void addArguments(CLI::App &command);
  /// Gives the exit status.
  llvm::Expected<int> run(runtime::BuildOptions build) const;

private:
  std::string modulePath;
  std::string targetCpu;
  runtime::RunOptions options;
};

/// `passlens compile`: writes a program for passlens-run.
class CompileCommand {
public:
  /// Adds MODULE and `-o` to the subcommand.
  void addArguments(CLI::App &command);
  /// Gives the exit status.
  llvm::Expected<int> run(runtime::BuildOptions build) const;

private:
  std::string modulePath;
  std::string targetCpu;
  std::string programPath;
};

} // namespace passlens
