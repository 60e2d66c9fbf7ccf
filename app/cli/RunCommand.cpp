#include "app/cli/RunCommand.h"

#include "core/runtime/RunFlags.h"
#include "core/runtime/values/ValueFlags.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

#include <CLI/CLI.hpp>

namespace passlens {

namespace {

void addModule(CLI::App &command, std::string &path, std::string &targetCpu) {
  command.add_option("MODULE", path, "A .mlir or .mlirbc file, or - for standard input")
      ->required()
      ->type_name("");
  command
      .add_option("--target-cpu", targetCpu,
                  "The CPU to compile for, such as x86-64-v3; by default this machine's")
      ->type_name("CPU");
}

} // namespace

void RunCommand::addArguments(CLI::App &command) {
  addModule(command, modulePath, targetCpu);
  runtime::addRunFlags(command, options);
}

llvm::Expected<int> RunCommand::run(runtime::BuildOptions build) const {
  build.targetCpu = targetCpu;
  // The runner never hears of the module, so only we can protect it.
  if (llvm::Error error = runtime::checkOutputs(options, modulePath))
    return error;
  auto program = runtime::CompiledProgram::build(modulePath, build);
  if (!program)
    return program.takeError();
  return program->runInTerminal(options);
}

void CompileCommand::addArguments(CLI::App &command) {
  addModule(command, modulePath, targetCpu);
  command.add_option("-o,--output", programPath, "The program to write, for passlens-run")
      ->required()
      ->type_name("PROGRAM");
}

llvm::Expected<int> CompileCommand::run(runtime::BuildOptions build) const {
  build.targetCpu = targetCpu;
  if (llvm::Error error = checkNotAnInput(programPath, modulePath))
    return error;
  auto program = runtime::CompiledProgram::build(modulePath, build);
  if (!program)
    return program.takeError();
  if (llvm::Error error = program->save(programPath, modulePath))
    return error;
  return exitSuccess;
}

} // namespace passlens
