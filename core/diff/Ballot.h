#pragma once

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

  void vote(Id before, Id after) { votes.emplace_back(before, after); }

  /// The pairs with most votes first. Each thing is in one pair at most.
  std::vector<Result> winners() {
    // Votes come nearly in order, which makes sorting them cheaper than hashing.
    llvm::sort(votes);
    std::vector<Result> results;
    for (auto [before, after] : votes) {
      if (results.empty() || results.back().before != before || results.back().after != after)
        results.emplace_back(before, after, 0);
      ++results.back().votes;
    }
    llvm::sort(results, [](const Result &a, const Result &b) {
      return std::tie(b.votes, a.before, a.after) < std::tie(a.votes, b.before, b.after);
    });
    llvm::DenseSet<Id> takenBefore(results.size());
    llvm::DenseSet<Id> takenAfter(results.size());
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
  std::vector<std::pair<Id, Id>> votes;
};

} // namespace passlens::diff
