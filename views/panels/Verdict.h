// What verifying a function found.
#pragma once

#include "views/Context.h"

namespace passlens::views {

void drawVerdict(ui::Rect area, const runtime::Verification &verification,
                 const RunResults &results, const Context &context);

} // namespace passlens::views
