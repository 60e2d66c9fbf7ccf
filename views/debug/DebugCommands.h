#pragma once

#include "views/Commands.h"

namespace passlens::views {

constexpr Command kRunUntil = Command::FirstOfDebug + 0, kContinue = Command::FirstOfDebug + 1,
                  kToggleBreakpoint = Command::FirstOfDebug + 2,
                  kShowBreakpoints = Command::FirstOfDebug + 3,
                  kEditPipeline = Command::FirstOfDebug + 4, kSkipPass = Command::FirstOfDebug + 5,
                  kEditIr = Command::FirstOfDebug + 6, kEditIrOutside = Command::FirstOfDebug + 7;

} // namespace passlens::views
