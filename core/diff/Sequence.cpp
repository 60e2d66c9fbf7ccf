#include "core/diff/Sequence.h"

#include "core/diff/HashFilter.h"
#include "core/ir/Chain.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::diff {
namespace {

using ir::kNone;

/// Myers' search for a shortest edit script, which settles for the path that got furthest after a
/// fixed number of edits and starts again from there.
class EditSearch {
public:
  EditSearch(llvm::ArrayRef<uint64_t> before, llvm::ArrayRef<uint64_t> after)
      : before(before), after(after) {}

  std::vector<Pair> run() {
    while (start.before < before.size() && start.after < after.size())
      advance();
    return std::move(pairs);
  }

private:
  static constexpr int64_t kMaxEdits = 256;
  static constexpr int64_t kUnreached = -1;

  int64_t &reach(int64_t edits, int64_t diagonal) {
    return reaches[edits * (edits + 1) / 2 + (diagonal + edits) / 2];
  }

  /// Where the path stands on `diagonal` just after its last edit, and the diagonal it came from.
  std::pair<int64_t, int64_t> enter(int64_t edits, int64_t diagonal) {
    if (edits == 0)
      return {0, 0};
    int64_t byInsertion = diagonal < edits ? reach(edits - 1, diagonal + 1) : kUnreached;
    int64_t byRemoval = diagonal > -edits ? reach(edits - 1, diagonal - 1) : kUnreached;
    if (byInsertion - diagonal > height())
      byInsertion = kUnreached;
    if (byRemoval != kUnreached && byRemoval < width() && byRemoval >= byInsertion)
      return {byRemoval + 1, diagonal - 1};
    return {byInsertion, diagonal + 1};
  }

  int64_t width() const { return before.size() - start.before; }
  int64_t height() const { return after.size() - start.after; }

  void advance() {
    reaches.clear();
    int64_t bestProgress = -1;
    int64_t bestEdits = 0;
    int64_t bestDiagonal = 0;
    for (int64_t edits = 0; edits <= kMaxEdits && bestProgress < width() + height(); ++edits) {
      for (int64_t diagonal = -edits; diagonal <= edits; diagonal += 2) {
        int64_t x = enter(edits, diagonal).first;
        while (x != kUnreached && x < width() && x - diagonal < height() &&
               before[start.before + x] == after[start.after + x - diagonal])
          ++x;
        reaches.push_back(x);
        if (x != kUnreached && 2 * x - diagonal > bestProgress) {
          bestProgress = 2 * x - diagonal;
          bestEdits = edits;
          bestDiagonal = diagonal;
        }
      }
    }
    commit(bestEdits, bestDiagonal);
  }

  void commit(int64_t edits, int64_t diagonal) {
    auto at = [&](int64_t x) {
      return Pair{static_cast<uint32_t>(start.before + x),
                  static_cast<uint32_t>(start.after + x - diagonal)};
    };
    Pair end = at(reach(edits, diagonal));
    size_t first = pairs.size();
    for (; edits >= 0; --edits) {
      auto [entry, origin] = enter(edits, diagonal);
      for (int64_t x = reach(edits, diagonal); x-- > entry;)
        pairs.push_back(at(x));
      diagonal = origin;
    }
    std::reverse(pairs.begin() + first, pairs.end());
    start = end;
  }

  llvm::ArrayRef<uint64_t> before;
  llvm::ArrayRef<uint64_t> after;
  Pair start;
  /// How far each diagonal was followed, for each number of edits.
  std::vector<int64_t> reaches;
  std::vector<Pair> pairs;
};

std::vector<uint64_t> pick(llvm::ArrayRef<uint64_t> keys, llvm::ArrayRef<uint32_t> places) {
  std::vector<uint64_t> picked;
  picked.reserve(places.size());
  for (uint32_t place : places)
    picked.push_back(keys[place]);
  return picked;
}

} // namespace

bool rise(llvm::ArrayRef<Pair> pairs) { return std::ranges::is_sorted(pairs, {}, &Pair::after); }

std::vector<Pair> heaviestChain(std::vector<Pair> pairs, llvm::ArrayRef<uint64_t> weights) {
  if (rise(pairs))
    return pairs;
  auto byAfter = [](Pair a, Pair b) { return a.after < b.after; };

  struct Chain {
    uint64_t weight = 0;
    uint32_t last = kNone;
  };
  // A Fenwick tree of the heaviest chain that ends below each index of the after side.
  auto [lowest, highest] = std::minmax_element(pairs.begin(), pairs.end(), byAfter);
  std::vector<Chain> tree(highest->after - lowest->after + 2);
  std::vector<uint32_t> previous(pairs.size());
  Chain best;
  for (uint32_t index = 0; index < pairs.size(); ++index) {
    size_t slot = pairs[index].after - lowest->after;
    Chain chain;
    for (size_t i = slot; i > 0; i &= i - 1)
      if (tree[i].weight > chain.weight)
        chain = tree[i];
    previous[index] = chain.last;
    chain = {chain.weight + (weights.empty() ? 1 : weights[index]), index};
    for (size_t i = slot + 1; i < tree.size(); i += i & -i)
      if (chain.weight > tree[i].weight)
        tree[i] = chain;
    if (chain.weight > best.weight)
      best = chain;
  }
  std::vector<Pair> chain;
  for (uint32_t index = best.last; index != kNone; index = previous[index])
    chain.push_back(pairs[index]);
  std::ranges::reverse(chain);
  return chain;
}

std::vector<Pair> uniquePairs(llvm::ArrayRef<uint64_t> before, llvm::ArrayRef<uint64_t> after) {
  constexpr uint32_t kSeveral = kNone - 1;
  size_t keyCount = before.size() - llvm::count(before, 0);
  if (keyCount == 0)
    return {};
  // The first place of each key. The keys stay in their list, so that the table fits the cache.
  llvm::SmallVector<uint32_t, 64> firstPlaces(std::bit_ceil(2 * keyCount), kNone);
  auto firstPlaceOf = [table = firstPlaces.data(), mask = firstPlaces.size() - 1,
                       keys = before.data()](uint64_t key) -> uint32_t & {
    size_t slot = (key * 0x9E3779B97F4A7C15 >> 32) & mask;
    while (table[slot] != kNone && keys[table[slot]] != key)
      slot = (slot + 1) & mask;
    return table[slot];
  };
  Places partners(before.size(), kNone);
  for (uint32_t place = 0; place < before.size(); ++place) {
    if (before[place] == 0)
      continue;
    if (uint32_t &first = firstPlaceOf(before[place]); first == kNone)
      first = place;
    else
      partners[first] = kSeveral;
  }
  for (uint32_t place = 0; place < after.size(); ++place)
    if (uint32_t first = after[place] == 0 ? kNone : firstPlaceOf(after[place]); first != kNone)
      partners[first] = partners[first] == kNone ? place : kSeveral;
  std::vector<Pair> pairs;
  for (uint32_t place = 0; place < before.size(); ++place)
    if (partners[place] < kSeveral)
      pairs.emplace_back(place, partners[place]);
  return pairs;
}

Places sharedPlaces(llvm::ArrayRef<uint64_t> keys, llvm::ArrayRef<uint64_t> other) {
  HashFilter known(2 * other.size());
  for (uint64_t key : other)
    known.insert(key);
  Places places;
  for (uint32_t place = 0; place < keys.size(); ++place)
    if (keys[place] != 0 && known.contains(keys[place]))
      places.push_back(place);
  return places;
}

std::vector<Pair> commonSubsequence(llvm::ArrayRef<uint64_t> before,
                                    llvm::ArrayRef<uint64_t> after) {
  uint32_t shorter = std::min(before.size(), after.size());
  uint32_t head = 0;
  std::vector<Pair> pairs;
  for (; head < shorter && before[head] == after[head]; ++head)
    pairs.push_back({head, head});
  uint32_t tail = 0;
  while (head + tail < shorter && before.rbegin()[tail] == after.rbegin()[tail])
    ++tail;

  llvm::ArrayRef<uint64_t> left = before.drop_front(head).drop_back(tail);
  llvm::ArrayRef<uint64_t> right = after.drop_front(head).drop_back(tail);
  Places leftPlaces = sharedPlaces(left, right);
  Places rightPlaces = sharedPlaces(right, left);
  for (Pair pair : EditSearch(pick(left, leftPlaces), pick(right, rightPlaces)).run())
    pairs.push_back({head + leftPlaces[pair.before], head + rightPlaces[pair.after]});
  for (; tail > 0; --tail)
    pairs.push_back(
        {static_cast<uint32_t>(before.size() - tail), static_cast<uint32_t>(after.size() - tail)});
  return pairs;
}

} // namespace passlens::diff
