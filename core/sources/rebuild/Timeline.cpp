#include "core/sources/rebuild/Timeline.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace passlens::logs {
namespace {

using Passes = std::vector<uint32_t>;
/// For each pass of a sequence, its index in a longer one.
using Embedding = std::vector<uint32_t>;

constexpr size_t kMaxTableCells = 4 << 20;

Passes passesOf(const Timeline &timeline) {
  Passes passes;
  passes.reserve(timeline.events.size());
  for (Event event : timeline.events)
    if (!event.dropped)
      passes.push_back(event.pass);
  return passes;
}

/// Puts each pass as early as it can go, and stops at the first that has no place.
template <typename Range>
Embedding embed(const Range &part, const Range &whole) {
  Embedding places;
  auto next = whole.begin();
  for (uint32_t pass : part) {
    next = std::find(next, whole.end(), pass);
    if (next == whole.end())
      break;
    places.push_back(next++ - whole.begin());
  }
  return places;
}

/// A shortest sequence that holds both. Where either order would do, `first` goes first.
Passes interleave(const Passes &first, const Passes &second) {
  size_t width = second.size() + 1;
  if ((first.size() + 1) * width > kMaxTableCells) {
    Passes joined = first;
    joined.insert(joined.end(), second.begin() + embed(second, first).size(), second.end());
    return joined;
  }
  // The length of the longest common subsequence of each pair of suffixes.
  std::vector<uint16_t> common((first.size() + 1) * width);
  auto at = [&](size_t i, size_t j) -> uint16_t & { return common[i * width + j]; };
  for (size_t i = first.size(); i--;)
    for (size_t j = second.size(); j--;)
      at(i, j) =
          first[i] == second[j] ? at(i + 1, j + 1) + 1 : std::max(at(i + 1, j), at(i, j + 1));

  Passes joined;
  size_t i = 0, j = 0;
  while (i < first.size() && j < second.size()) {
    bool both = first[i] == second[j], takeFirst = both || at(i + 1, j) >= at(i, j + 1);
    joined.push_back(takeFirst ? first[i] : second[j]);
    i += takeFirst;
    j += both || !takeFirst;
  }
  joined.insert(joined.end(), first.begin() + i, first.end());
  joined.insert(joined.end(), second.begin() + j, second.end());
  return joined;
}

/// A sequence that holds the passes of every sibling. The longest say most, so they come first.
Passes commonOrder(const std::vector<Timeline> &siblings) {
  std::vector<size_t> order(siblings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](size_t i) { return std::pair(-std::ssize(siblings[i].events), i); });
  Passes all;
  for (size_t index : order)
    if (Passes passes = passesOf(siblings[index]); embed(passes, all).size() < passes.size())
      all = index < order.front() ? interleave(passes, all) : interleave(all, passes);
  return all;
}

/// Remarks on each change that a later run of the same pass could just as well have made.
void remarkOnUnsureRuns(Timeline &sibling, const Passes &passes, const Embedding &earliest,
                        const Passes &all) {
  if (earliest.empty() || earliest.back() + 1 == earliest.size())
    return;
  Embedding fromEnd = embed(llvm::reverse(passes), llvm::reverse(all));
  size_t index = 0;
  for (auto [position, event] : llvm::enumerate(sibling.events)) {
    if (event.dropped)
      continue;
    if (event.changed && earliest[index] != all.size() - 1 - fromEnd[passes.size() - 1 - index])
      sibling.remarks.push_back({static_cast<uint32_t>(position), RemarkKind::UnsureRun});
    ++index;
  }
}

/// Whether the log seems to leave out the passes that change nothing. If it does not, siblings
/// whose passes differ have simply run different pipelines.
bool hasOnlyChanges(const std::vector<Timeline> &siblings) {
  size_t events = 0, changes = 0;
  for (const Timeline &sibling : siblings) {
    events += sibling.events.size();
    changes += llvm::count_if(sibling.events, [](Event event) { return event.changed; });
  }
  // MLIR also dumps after a pass that has replaced an op with an equal one.
  return changes * 3 > events * 2;
}

template <typename Item>
void moveItems(const std::vector<Item> &from, std::vector<Item> &to,
               llvm::function_ref<uint32_t(uint32_t)> place) {
  for (Item item : from) {
    item.event = place(item.event);
    to.push_back(item);
  }
}

} // namespace

void Timeline::append(Timeline later) {
  if (events.empty() && changes.empty()) {
    *this = std::move(later);
    return;
  }
  auto shifted = [&](uint32_t event) -> uint32_t { return event + events.size(); };
  moveItems(later.changes, changes, shifted);
  moveItems(later.remarks, remarks, shifted);
  llvm::append_range(events, later.events);
}

Timeline overlay(std::vector<Timeline> siblings) {
  if (siblings.size() == 1)
    return std::move(siblings.front());
  Passes all = commonOrder(siblings);
  bool mayLackPasses = hasOnlyChanges(siblings);
  Timeline merged;
  for (uint32_t pass : all)
    merged.events.push_back({.pass = pass});
  size_t changes = 0;
  for (const Timeline &sibling : siblings)
    changes += sibling.changes.size();
  merged.changes.reserve(changes);
  // Whether some sibling shows that an event follows the one before it.
  std::vector<bool> follows(all.size());

  for (Timeline &sibling : siblings) {
    Passes passes = passesOf(sibling);
    Embedding places = embed(passes, all);
    if (mayLackPasses)
      remarkOnUnsureRuns(sibling, passes, places, all);
    for (size_t index = 1; index < places.size(); ++index)
      if (places[index] == places[index - 1] + 1)
        follows[places[index]] = true;
    // What a dropped event holds goes to the next, and the one that superseded it comes later.
    Embedding placeOfEvent;
    size_t index = 0;
    for (Event event : sibling.events) {
      placeOfEvent.push_back(places[index]);
      if (event.dropped)
        continue;
      Event &shared = merged.events[places[index++]];
      shared.nesting = shared.nesting ? shared.nesting : event.nesting;
      if (event.changed)
        shared.open = event.open && (shared.open || !shared.changed);
      shared.changed |= event.changed;
      shared.failed |= event.failed;
      shared.crashed |= event.crashed;
    }
    auto place = [&](uint32_t event) { return placeOfEvent[event]; };
    moveItems(sibling.changes, merged.changes, place);
    moveItems(sibling.remarks, merged.remarks, place);
    sibling = {};
  }
  // Passes on different kinds of op have no order.
  for (uint32_t index = 1; mayLackPasses && index < all.size(); ++index)
    if (!follows[index] && merged.events[index].nesting == merged.events[index - 1].nesting)
      merged.remarks.push_back({index, RemarkKind::UnsureOrder});
  return merged;
}

} // namespace passlens::logs
