// To add a subcommand: write its file, declare its maker here, and list it in Main.cpp.
#pragma once

#include "app/cli/Arguments.h"

#include "llvm/Support/Error.h"

namespace passlens {

class Command {
public:
  virtual ~Command() = default;
  virtual void declare(Arguments &arguments) = 0;
  /// Gives the exit status.
  virtual llvm::Expected<int> run() = 0;
};

std::unique_ptr<Command> makeAsmCommand();
std::unique_ptr<Command> makeBisectCommand();
std::unique_ptr<Command> makeBlameCommand();
std::unique_ptr<Command> makeCompareCommand();
std::unique_ptr<Command> makeCompileCommand();
std::unique_ptr<Command> makeDevicesCommand();
std::unique_ptr<Command> makeDiffCommand();
std::unique_ptr<Command> makeDoctorCommand();
std::unique_ptr<Command> makeExportCommand();
std::unique_ptr<Command> makeFindCommand();
std::unique_ptr<Command> makeForkCommand();
std::unique_ptr<Command> makeGraphCommand();
std::unique_ptr<Command> makeNoteCommand();
std::unique_ptr<Command> makePassesCommand();
std::unique_ptr<Command> makeRecordCommand();
std::unique_ptr<Command> makeReduceCommand();
std::unique_ptr<Command> makeRewritesCommand();
std::unique_ptr<Command> makeRunCommand();
std::unique_ptr<Command> makeShowCommand();
std::unique_ptr<Command> makeStepsCommand();
std::unique_ptr<Command> makeTryCommand();
std::unique_ptr<Command> makeUntilCommand();
std::unique_ptr<Command> makeVerifyCommand();
/// `passlens` with no subcommand.
std::unique_ptr<Command> makeWindowCommand();

} // namespace passlens
