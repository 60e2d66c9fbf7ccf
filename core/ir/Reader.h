// The two passes behind Document::read.
#pragma once

#include "core/ir/Document.h"

namespace passlens::ir {

/// Fills in all the tables but the values, and resolves aliases.
void readStructure(Document &document, llvm::ArrayRef<Unit> skipped);

/// Creates the values, and resolves their uses and the successors.
void resolveNames(Document &document);

} // namespace passlens::ir
