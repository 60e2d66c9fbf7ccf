// The catalog's texts, as the UI thread may use them.
#pragma once

#include "core/catalog/Catalog.h"
#include "core/ir/Document.h"

namespace passlens::views {

/// Whether catalog::findPassText() and catalog::findIrDoc() now answer at once. Until then the
/// files are read in the background, and the window keeps drawing.
bool arePassTextsRead();
bool areIrDocsRead();

/// What a token of a line names, if it is an op, a type or an attribute that has documentation.
const catalog::IrDoc *findDocOfWord(const ir::Document &document, uint32_t line,
                                    llvm::StringRef word);

/// Whose text it is. `isForeign` if it is shown for another compiler's log.
std::string describeOrigin(catalog::Origin origin, bool isForeign);

} // namespace passlens::views
