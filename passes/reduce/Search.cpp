#include "passes/reduce/Search.h"

#include <map>
#include <set>

using namespace mlir;

namespace passlens::reduce {
namespace {

/// Constants of this size are what makes every trial slow.
constexpr int64_t manyElements = 256;

unsigned depthOf(Operation *op) {
  unsigned depth = 0;
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      depth = std::max(depth, 1 + depthOf(&inner));
  return depth;
}

class Search {
public:
  explicit Search(Subject &subject) : subject(subject), root(subject.root()) {}

  void run() {
    while (!subject.isOver()) {
      size_t before = kept;
      gaveUp = false;
      round();
      if (kept == before && !gaveUp)
        return;
      if (kept == before)
        patience *= 4;
    }
  }

private:
  /// The attempts that have been made: `kept` at the time, and the range.
  using Tried = std::set<std::tuple<size_t, size_t, size_t>>;

  /// What removes most comes first.
  void round() {
    reduce("Simplifying constants", splatConstants, manyElements);
    reduce("Erasing symbols", eraseSymbols);
    for (unsigned depth = 1; depth <= depthOf(root); ++depth)
      reduceAt(depth);
    reduce("Emptying regions", emptyRegions);
    for (bool toFirst : {false, true})
      reduce("Deciding branches", decideBranches, toFirst);
    reduce("Cutting branches", cutBranches);
    reduce("Merging blocks", mergeBlocks);
    reduce("Dropping arguments", dropBlockArguments);
    reduce("Dropping results", dropResults);
    reduce("Dropping arguments", dropArguments);
    reduce("Dropping attributes", dropAttributes);
    reduce("Dropping operands", dropOperands);
    reduce("Simplifying ops", simplifyOps);
    reduce("Simplifying attributes", thinAttributes);
    reduce("Simplifying constants", splatConstants, 2);
    reduce("Shrinking shapes", shrinkExtents, /*toHalf=*/false);
    while (reduce("Shrinking shapes", shrinkExtents, /*toHalf=*/true)) {
    }
  }

  void reduceAt(unsigned depth) {
    // Unwrapping brings new ops up to this depth.
    do {
      if (depth > 1)
        reduce("Joining blocks", straightenRegions);
      reduce("Erasing ops", eraseOps, depth, Repair::Signature);
    } while (reduce("Unwrapping regions", unwrapOps, depth, Repair::Signature));
    reduce("Erasing ops", eraseOps, depth, Repair::Forwarding);
    reduce("Unwrapping regions", unwrapOps, depth, Repair::Forwarding);
  }

  template <typename Function, typename... Settings>
  bool reduce(StringRef activity, Function function, Settings... settings) {
    size_t before = kept;
    bisect(
        activity, [&](Picker &picker) { function(root, picker, settings...); },
        tried[{reinterpret_cast<uintptr_t>(function), {static_cast<int64_t>(settings)...}}]);
    return kept != before;
  }

  /// Tries the edit on all its things, then on each half, each quarter, and so on.
  void bisect(StringRef activity, Edit edit, Tried &useless) {
    auto countThings = [&] {
      Picker counter;
      edit(counter);
      return counter.count();
    };
    size_t count = countThings();
    for (size_t chunk = count; count && !subject.isOver();) {
      size_t before = kept;
      // From the end, so that what is left to try keeps its numbers, and users go before values.
      for (size_t end = count; end && !subject.isOver(); end = std::min(end, count)) {
        size_t last = std::exchange(end, end - std::min(end, chunk));
        if (useless.emplace(kept, end, last).second &&
            subject.attempt(activity, edit, Picker(end, last))) {
          ++kept;
          count = countThings();
        }
      }
      if (chunk == 1)
        return;
      if (kept == before && count >= chunk * patience) {
        gaveUp = true;
        return;
      }
      chunk = (std::min(chunk, count) + 1) / 2;
    }
  }

  Subject &subject;
  Operation *root;
  /// The number of edits that have been kept.
  size_t kept = 0;
  /// An edit that fails on this many parts waits until the others have made trials cheaper.
  size_t patience = 4;
  bool gaveUp = false;
  /// By edit and its settings.
  std::map<std::pair<uintptr_t, std::vector<int64_t>>, Tried> tried;
};

} // namespace

void search(Subject &subject) { Search(subject).run(); }

} // namespace passlens::reduce
