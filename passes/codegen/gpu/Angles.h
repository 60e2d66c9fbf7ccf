#pragma once

#include "passes/codegen/gpu/Real.h"

namespace passlens::codegen {

/// `quarterTurns * pi / 2 + rest`, up to whole turns. `rest` is at most about pi / 4 in size.
struct Angle {
  Real quarterTurns, rest;
};

/// `rest` is NaN unless `x` is finite.
Angle reduceAngle(Real x);

} // namespace passlens::codegen
