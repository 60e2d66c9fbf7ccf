#pragma once

#include "views/Commands.h"

namespace passlens::views {

constexpr Command kExportSteps = Command::FirstOfShare + 0;
constexpr Command kCopyDiff = Command::FirstOfShare + 1;
constexpr Command kBookmark = Command::FirstOfShare + 2;
constexpr Command kBookmarkStep = Command::FirstOfShare + 3;
constexpr Command kWriteNote = Command::FirstOfShare + 4;
constexpr Command kNextNote = Command::FirstOfShare + 5;
constexpr Command kPreviousNote = Command::FirstOfShare + 6;
constexpr Command kShowNotes = Command::FirstOfShare + 7;

} // namespace passlens::views
