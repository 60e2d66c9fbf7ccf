#include "core/diff/Align.h"

#include "core/diff/Sequence.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::diff {
namespace {

using ir::kNone;
using ir::OpId;

/// How many ops a sweep looks past, on both sides together, to find a pair.
constexpr size_t kWindow = 64;
constexpr size_t kLookahead = 16;

/// Most gaps hold a few ops.
using Keys = llvm::SmallVector<uint64_t, 16>;

uint64_t lineageKey(const OpIndex &side, OpId op) {
  return side.hasTextOnOtherSide(op) ? side.lineage[op] : 0;
}

uint64_t contextKey(const OpIndex &side, OpId op) {
  return side.hasTextOnOtherSide(op) ? side.contextOf(op) + side.shape[op] : 0;
}

Keys keysOf(const OpIndex &side, OpList ops, Key key) {
  Keys keys;
  keys.resize_for_overwrite(ops.size());
  llvm::transform(ops, keys.begin(),
                  [&](OpId op) { return side.isLinked(op) ? 0 : key(side, op); });
  return keys;
}

/// Whether two ops are the same, if the free ops around them pair up in step.
bool areInStep(const Pairing &pairing, OpId a, OpId b) {
  if (!pairing.areFree(a, b))
    return pairing.before.partner[a] == b;
  if (pairing.before.shape[a] != pairing.after.shape[b])
    return false;
  for (auto [v, w] : llvm::zip(pairing.before.operands(a), pairing.after.operands(b))) {
    Relation relation = pairing.relate(v, w);
    if (relation == Relation::Same)
      continue;
    bool signatureChanged = (v.isArgument() && pairing.before.isLinked(v.owner)) ||
                            (w.isArgument() && pairing.after.isLinked(w.owner));
    if (relation == Relation::Different ||
        !(signatureChanged || (v.position == w.position && pairing.areFree(v.owner, w.owner) &&
                               (!v.isResult() || a - v.owner == b - w.owner))))
      return false;
  }
  return true;
}

/// The longest run of the pairs that keeps its order. In repetitive code a few pairs far from the
/// diagonal are more likely moves than landmarks, and are left out.
std::vector<Pair> landmarks(std::vector<Pair> pairs, int64_t beforeSize, int64_t afterSize) {
  std::vector<Pair> chain = heaviestChain(std::move(pairs));
  int64_t slack = kWindow + 4 * chain.size();
  int64_t growth = afterSize - beforeSize;
  llvm::erase_if(chain, [&](Pair pair) {
    int64_t shift = int64_t{pair.after} - pair.before;
    return shift < std::min<int64_t>(growth, 0) - slack ||
           shift > std::max<int64_t>(growth, 0) + slack;
  });
  return chain;
}

void linkUniqueInOrder(Pairing &pairing, OpList before, OpList after, Key key) {
  std::vector<Pair> pairs =
      uniquePairs(keysOf(pairing.before, before, key), keysOf(pairing.after, after, key));
  for (Pair pair : landmarks(std::move(pairs), before.size(), after.size()))
    pairing.link(before[pair.before], after[pair.after]);
}

/// The place of an op in a sorted list, or kNone. It takes few steps if that is just after `near`.
uint32_t placeIn(OpList ops, OpId op, size_t near) {
  OpList range = ops.take_front(near);
  if (ops[near] <= op) // Ids rise by at least one from place to place.
    range = ops.drop_front(near).take_front(size_t{op - ops[near]} + 1);
  if (!range.empty() && range.back() == op)
    return &range.back() - ops.begin();
  const OpId *found = llvm::lower_bound(range, op);
  return found != range.end() && *found == op ? found - ops.begin() : kNone;
}

void findFreeOps(const OpIndex &side, OpList ops, llvm::SmallVectorImpl<OpId> &storage) {
  storage.clear();
  for (OpId op : ops)
    if (!side.isLinked(op))
      storage.push_back(op);
}

} // namespace

uint64_t shapeKey(const OpIndex &side, OpId op) { return side.shape[op]; }
uint64_t textKey(const OpIndex &side, OpId op) { return side.fingerprint[op]; }
uint64_t nameKey(const OpIndex &side, OpId op) { return side.name[op]; }

void trim(Pairing &pairing, OpList &before, OpList &after) {
  auto take = [&](OpId a, OpId b) {
    if (!areInStep(pairing, a, b))
      return false;
    if (!pairing.before.isLinked(a))
      pairing.link(a, b);
    return true;
  };
  while (!before.empty() && !after.empty() && take(before.front(), after.front())) {
    before = before.drop_front();
    after = after.drop_front();
  }
  while (!before.empty() && !after.empty() && take(before.back(), after.back())) {
    before = before.drop_back();
    after = after.drop_back();
  }
}

void linkUnique(Pairing &pairing, OpList before, OpList after, Key key) {
  for (Pair pair :
       uniquePairs(keysOf(pairing.before, before, key), keysOf(pairing.after, after, key)))
    pairing.link(before[pair.before], after[pair.after]);
}

void forEachGap(const Pairing &pairing, OpList before, OpList after,
                llvm::function_ref<void(OpList, OpList)> visit) {
  if (llvm::all_of(before, [&](OpId op) { return pairing.before.isLinked(op); }) ||
      llvm::all_of(after, [&](OpId op) { return pairing.after.isLinked(op); }))
    return;
  std::vector<Pair> pairs;
  pairs.reserve(before.size());
  uint32_t last = 0;
  for (uint32_t place = 0; place < before.size(); ++place) {
    OpId partner = pairing.before.partner[before[place]];
    if (partner == kNone)
      continue;
    if (uint32_t found = placeIn(after, partner, last); found != kNone) {
      pairs.emplace_back(place, found);
      last = found;
    }
  }
  pairs = landmarks(std::move(pairs), before.size(), after.size());

  llvm::SmallVector<OpId, 32> left;
  llvm::SmallVector<OpId, 32> right;
  Pair start;
  auto visitUpTo = [&](Pair end) {
    if (start.before < end.before && start.after < end.after) {
      findFreeOps(pairing.before, before.slice(start.before, end.before - start.before), left);
      findFreeOps(pairing.after, after.slice(start.after, end.after - start.after), right);
      if (!left.empty() && !right.empty())
        visit(left, right);
    }
    start = {end.before + 1, end.after + 1};
  };
  llvm::for_each(pairs, visitUpTo);
  visitUpTo({static_cast<uint32_t>(before.size()), static_cast<uint32_t>(after.size())});
}

void sweep(Pairing &pairing, OpList before, OpList after, Key key, Fits fits) {
  Keys leftKeys = keysOf(pairing.before, before, key);
  Keys rightKeys = keysOf(pairing.after, after, key);
  Places leftPlaces = sharedPlaces(leftKeys, rightKeys);
  Places rightPlaces = sharedPlaces(rightKeys, leftKeys);
  llvm::ArrayRef<uint32_t> left = leftPlaces;
  llvm::ArrayRef<uint32_t> right = rightPlaces;

  auto runLength = [&](size_t i, size_t j) {
    size_t length = 0;
    while (length < kLookahead && i + length < left.size() && j + length < right.size() &&
           leftKeys[left[i + length]] == rightKeys[right[j + length]])
      ++length;
    return length;
  };
  // Of the pairs that are equally near, the one that starts the longest run of equal keys.
  auto linkNearest = [&] {
    for (size_t skipped = 0; skipped < std::min(kWindow, left.size() + right.size()); ++skipped) {
      size_t best = 0;
      size_t longest = 0;
      size_t last = std::min(skipped, left.size() - 1);
      for (size_t i = skipped - std::min(skipped, right.size() - 1); i <= last; ++i) {
        if (leftKeys[left[i]] != rightKeys[right[skipped - i]] ||
            !fits(before[left[i]], after[right[skipped - i]]))
          continue;
        size_t length = skipped == 0 ? 1 : runLength(i, skipped - i);
        if (length > longest || (length == longest && left.size() > right.size()))
          std::tie(best, longest) = std::pair(i, length);
      }
      if (longest == 0)
        continue;
      pairing.link(before[left[best]], after[right[skipped - best]]);
      left = left.drop_front(best + 1);
      right = right.drop_front(skipped - best + 1);
      return true;
    }
    return false;
  };
  while (!left.empty() && !right.empty()) {
    if (linkNearest())
      continue;
    // What only the longer list has is the likeliest cause.
    bool skipLeft = left.size() + kWindow / 2 > right.size();
    bool skipRight = right.size() + kWindow / 2 > left.size();
    left = left.drop_front(skipLeft ? std::min(kWindow / 2, left.size()) : 0);
    right = right.drop_front(skipRight ? std::min(kWindow / 2, right.size()) : 0);
  }
}

void alignUnchanged(Pairing &pairing, OpList before, OpList after) {
  linkUnique(pairing, before, after, lineageKey);
  for (auto key : {lineageKey, contextKey, shapeKey})
    forEachGap(pairing, before, after, [&](OpList left, OpList right) {
      trim(pairing, left, right);
      linkUniqueInOrder(pairing, left, right, key);
    });
  forEachGap(pairing, before, after, [&](OpList left, OpList right) {
    trim(pairing, left, right);
    sweep(pairing, left, right, shapeKey,
          [&](OpId a, OpId b) { return pairing.weigh(a, b).different == 0; });
  });
}

} // namespace passlens::diff
