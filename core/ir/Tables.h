#pragma once

#include "llvm/Support/Alignment.h"

#include <sys/mman.h>
#include <vector>

namespace passlens::ir {

/// Reserves room in a table that will be filled at once. Faulting in small pages would take a third
/// of the time of a large diff, so it asks for huge ones. Room that stays unused costs nothing.
template <typename Entry>
void reserveTable(std::vector<Entry> &table, size_t count) {
  constexpr size_t kHugePage = size_t{2} << 20;
  table.reserve(count);
  uintptr_t begin = llvm::alignAddr(table.data(), llvm::Align(kHugePage));
  auto end = reinterpret_cast<uintptr_t>(table.data() + table.capacity());
  if (end >= begin + kHugePage)
    madvise(reinterpret_cast<void *>(begin), end - begin, MADV_HUGEPAGE);
}

} // namespace passlens::ir
