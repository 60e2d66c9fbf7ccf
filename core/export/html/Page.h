#pragma once

#include "core/export/Extract.h"

namespace passlens::html {

/// One file that shows the steps in a browser, offline. Its script, from assets/export, only lays
/// out what is computed here, and puts all text from the trace into text nodes.
llvm::Error exportPage(const Extract &extract, llvm::raw_ostream &out);

} // namespace passlens::html
