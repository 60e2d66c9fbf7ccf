// The man page and the shells' completions, made from what the commands declare.
#pragma once

#include "app/cli/Arguments.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace passlens {

struct CommandReference {
  /// Empty for the window.
  std::string name;
  std::string summary;
  std::vector<ArgumentReference> arguments;
};

void writeManPage(llvm::ArrayRef<CommandReference> commands, llvm::raw_ostream &out);
void writeBashCompletion(llvm::ArrayRef<CommandReference> commands, llvm::raw_ostream &out);
void writeZshCompletion(llvm::ArrayRef<CommandReference> commands, llvm::raw_ostream &out);

} // namespace passlens
