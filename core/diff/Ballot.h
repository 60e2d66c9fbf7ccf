#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

#include <vector>

namespace passlens::diff {

/// Pairs things of the two sides by how often they are seen together.
template <typename Id>
class Ballot {
public:
  struct Result {
    Id before;
    Id after;
    uint32_t votes;
  };

  void vote(Id before, Id after) { ++tally[{before, after}]; }

  /// The pairs with most votes first. Each thing is in one pair at most.
  std::vector<Result> winners() const {
    std::vector<Result> results;
    results.reserve(tally.size());
    for (auto [pair, votes] : tally)
      results.push_back({pair.first, pair.second, votes});
    llvm::sort(results, [](const Result &a, const Result &b) {
      return std::tie(b.votes, a.before, a.after) < std::tie(a.votes, b.before, b.after);
    });
    llvm::DenseSet<Id> takenBefore;
    llvm::DenseSet<Id> takenAfter;
    std::vector<Result> winners;
    for (const Result &result : results) {
      if (takenBefore.contains(result.before) || !takenAfter.insert(result.after).second)
        continue;
      takenBefore.insert(result.before);
      winners.push_back(result);
    }
    return winners;
  }

private:
  llvm::DenseMap<std::pair<Id, Id>, uint32_t> tally;
};

} // namespace passlens::diff
