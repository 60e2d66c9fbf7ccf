#pragma once

#include "views/Commands.h"

namespace passlens::views {

constexpr Command kShowCode = Command::FirstOfTeach + 0;
constexpr Command kShowAssembly = Command::FirstOfTeach + 1;
constexpr Command kShowSpirv = Command::FirstOfTeach + 2;
constexpr Command kShowPtx = Command::FirstOfTeach + 3;
constexpr Command kTryPasses = Command::FirstOfTeach + 4;
constexpr Command kForkWithPass = Command::FirstOfTeach + 5;
constexpr Command kTour = Command::FirstOfTeach + 6;
constexpr Command kDescribeOp = Command::FirstOfTeach + 7;
constexpr Command kDescribePass = Command::FirstOfTeach + 8;

} // namespace passlens::views
