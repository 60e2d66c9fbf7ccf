#pragma once

#include "passes/rt/encoding/Encodings.h"

namespace passlens::rt {

/// What the passlens runtime understands beyond the built-in encodings.
Extensions halExtensions();

/// Makes `converter` turn devices and buffers into pointers.
void addHandleConversions(mlir::TypeConverter &converter);

} // namespace passlens::rt
