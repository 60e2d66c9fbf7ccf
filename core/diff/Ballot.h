#pragma once

#include "core/ir/Chain.h"

namespace passlens::diff {

/// Pairs things of the two sides by how often they are seen together. They are numbered densely.
class Ballot {
public:
  struct Result {
    uint32_t before;
    uint32_t after;
    uint32_t votes;
  };

  void vote(uint32_t before, uint32_t after) {
    if (before >= latest.size())
      latest.resize(2 * size_t{before} + 1, ir::kNone);
    uint32_t index = latest[before];
    for (int tried = 0; index != ir::kNone && tried < kRivals; ++tried) {
      if (tallies[index].after == after) {
        ++tallies[index].votes;
        return;
      }
      index = tallies[index].earlier;
    }
    tallies.emplace_back(before, after, 1, std::exchange(latest[before], tallies.size()));
  }

  /// In the order of the before side. Each thing is in one pair at most: those with more votes
  /// choose first, and then those that were voted for first.
  std::vector<Result> winners() const;

private:
  /// A vote is added to one of a thing's latest pairs, or starts another. That keeps it linear.
  static constexpr int kRivals = 8;

  struct Tally {
    uint32_t before;
    uint32_t after;
    uint32_t votes;
    /// The tally that `before` started before this one.
    uint32_t earlier;
  };

  std::vector<Tally> tallies;
  std::vector<uint32_t> latest;
};

} // namespace passlens::diff
