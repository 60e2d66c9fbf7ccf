#pragma once

#include "passes/flow/Flow.h"
#include "passes/hal/HalAttrs.h"
#include "passes/util/Extents.h"

namespace passlens::stream {

/// How long a resource lives. Our own passes leave it `Unknown`, which prints as `*`.
enum class Lifetime { Unknown, External, Staging, Transient, Variable, Constant };

} // namespace passlens::stream

#include "passes/stream/StreamDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "passes/stream/StreamTypes.h.inc"

#define GET_OP_CLASSES
#include "passes/stream/StreamOps.h.inc"

namespace passlens::stream {

/// The bytes that the static extents account for, or nothing if an index cannot hold that many.
std::optional<int64_t> staticBytes(mlir::RankedTensorType type);

/// The operand whose storage `result` reuses, or null.
mlir::OpOperand *tiedOperandOf(mlir::OpResult result);

} // namespace passlens::stream
