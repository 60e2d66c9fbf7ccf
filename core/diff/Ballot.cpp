#include "core/diff/Ballot.h"

#include "llvm/ADT/STLExtras.h"

#include <array>
#include <numeric>

namespace passlens::diff {

std::vector<Ballot::Result> Ballot::winners() const {
  if (tallies.empty())
    return {};
  // Nearly all have few votes, and those are sorted by counting.
  static constexpr uint32_t kMany = 15;
  auto bucketOf = [](const Tally &tally) { return kMany - std::min(tally.votes, kMany); };
  std::array<uint32_t, kMany + 1> ends{};
  uint32_t lastAfter = 0;
  for (const Tally &tally : tallies) {
    ++ends[bucketOf(tally)];
    lastAfter = std::max(lastAfter, tally.after);
  }
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  std::vector<uint32_t> order(tallies.size());
  for (uint32_t index = 0; index < tallies.size(); ++index)
    order[ends[bucketOf(tallies[index])]++] = index;
  std::sort(order.begin(), order.begin() + ends[0], [&](uint32_t x, uint32_t y) {
    return std::tie(tallies[y].votes, x) < std::tie(tallies[x].votes, y);
  });

  std::vector<uint32_t> chosen(latest.size(), ir::kNone);
  std::vector<uint8_t> taken(size_t{lastAfter} + 1);
  size_t count = 0;
  for (uint32_t index : order) {
    const Tally &tally = tallies[index];
    if (chosen[tally.before] != ir::kNone || std::exchange(taken[tally.after], 1) != 0)
      continue;
    chosen[tally.before] = index;
    ++count;
  }
  std::vector<Result> results;
  results.reserve(count);
  for (uint32_t index : chosen)
    if (index != ir::kNone)
      results.emplace_back(tallies[index].before, tallies[index].after, tallies[index].votes);
  return results;
}

} // namespace passlens::diff
