#pragma once

#include "core/ir/Document.h"

namespace passlens::ir {

/// The type of a value, or of one `element` of `%0:2`, as far as its definition or its uses print
/// it. Empty if they do not: custom syntax may leave a type out.
std::string typeOf(const Document &document, ValueId value, uint32_t element = 0);

} // namespace passlens::ir
