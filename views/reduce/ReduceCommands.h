#pragma once

#include "views/Commands.h"

namespace passlens::views {

constexpr Command kReduce = Command::FirstOfReduce + 0;
constexpr Command kSaveReproducer = Command::FirstOfReduce + 1;
constexpr Command kRunStep = Command::FirstOfReduce + 2;
constexpr Command kBisect = Command::FirstOfReduce + 3;
constexpr Command kShowBisection = Command::FirstOfReduce + 4;

class Feature;
/// Whether the run of these features is a reduced reproducer that has been written to a file.
bool isSavedReduction(llvm::ArrayRef<Feature *> features);

} // namespace passlens::views
