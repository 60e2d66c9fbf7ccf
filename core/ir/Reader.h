// The two passes behind Document::read.
#pragma once

#include "core/ir/Document.h"
#include "core/ir/NameTable.h"

namespace passlens::ir {

/// Fills in the tables, and resolves aliases. The `target` of a value's use or of a successor is
/// left as the number of its name.
void readStructure(Document &document, llvm::ArrayRef<Unit> skipped, NameTable &names);

/// Resolves those, and finds the arguments that are named in their op's own text.
void resolveNames(Document &document, NameTable &names);

} // namespace passlens::ir
