// Ops are found by the printer's indentation, which editors and web pages change or drop.
#pragma once

#include "core/sources/log/Outline.h"

namespace passlens::logs {

/// Whether the body of `op`, which is a whole dump, does not start two spaces in.
bool hasForeignIndentation(const PrintedOp &op);

/// Gives `text` with the lines of its ops and resources indented by their brackets.
void reindent(llvm::StringRef text, llvm::function_ref<void(llvm::StringRef)> write);

} // namespace passlens::logs
