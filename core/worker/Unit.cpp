#include "core/worker/Unit.h"

#include <algorithm>

namespace passlens {

const OpRecord *OpTable::find(uint32_t line) const {
  auto found = std::ranges::lower_bound(ops, line, {}, &OpRecord::line);
  return found != ops.end() && found->line == line ? &*found : nullptr;
}

} // namespace passlens
