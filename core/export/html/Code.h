// IR and diffs as the page reads them. assets/export/code.js is the other half.
#pragma once

#include "core/diff/Diff.h"
#include "core/export/html/Pool.h"

namespace passlens::html {

/// The line with control characters spelled out, and with U+0080 plus the number of a colour
/// wherever the colour changes.
std::string colourLine(llvm::StringRef line);

/// Adds the text in pieces of some lines, which other steps share. Gives the pieces' numbers, as
/// pairs of a first and a count.
nlohmann::json addText(const ir::Document &document, Pool &pool);

/// The summary, counts, rows, hunks and changed tokens. The lines are those of addText().
nlohmann::json describeDiff(const diff::Diff &diff);

} // namespace passlens::html
