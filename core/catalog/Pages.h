// All that is known of a pass or an op below its summary, in the order in which it is shown.
#pragma once

#include "core/catalog/Catalog.h"
#include "core/catalog/Prose.h"

#include "llvm/Support/raw_ostream.h"

namespace passlens::catalog {

/// `inBuiltinPipeline` puts first why that pipeline runs the pass, and what to look for.
std::vector<Block> pageOf(const PassDoc &pass, bool inBuiltinPipeline);
std::vector<Block> pageOf(const IrDoc &doc);

/// Its summary, or else the start of its description. It may be empty.
std::string summarize(const IrDoc &doc);

/// Wrapped for a terminal, and safe for one. Each block follows an empty line, except in a list.
void print(llvm::ArrayRef<Block> page, llvm::raw_ostream &out, bool colour);

} // namespace passlens::catalog
