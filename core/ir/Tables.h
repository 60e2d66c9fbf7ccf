// Faulting in small pages would take half the time of a large diff, so tables ask for huge ones.
#pragma once

#include <cstddef>
#include <vector>

namespace passlens::ir {

void askForHugePages(void *begin, size_t bytes);

/// Reserves room in a table that will be filled at once. Room that stays unused costs nothing.
template <typename Entry>
void reserveTable(std::vector<Entry> &table, size_t count) {
  table.reserve(count);
  askForHugePages(table.data(), table.capacity() * sizeof(Entry));
}

/// Has malloc serve all threads from one heap, whose first 256 MiB are huge pages that it keeps for
/// the next diff. It works best before any thread has started.
void keepHeapInHugePages();

/// Faults in enough of that heap for a diff of two texts of this length, so that it need not.
void readyHeapForDiff(size_t lines);

} // namespace passlens::ir
