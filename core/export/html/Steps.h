#pragma once

#include "core/export/Extract.h"
#include "core/export/html/Pool.h"

namespace passlens::html {

/// Adds all that the page shows of the steps to a pool that writes to `out`, and gives the index
/// from which the page finds it.
llvm::Expected<nlohmann::json> addSteps(const Extract &extract, llvm::raw_ostream &out);

} // namespace passlens::html
