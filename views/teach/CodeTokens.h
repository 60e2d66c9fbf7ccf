#pragma once

#include "core/ir/Lexer.h"

namespace passlens::views {

/// The tokens of a line of assembly, SPIR-V or PTX, in the kinds that IR is coloured by.
std::vector<ir::Token> highlightMachineCode(llvm::StringRef line, llvm::StringRef commentStart);

} // namespace passlens::views
