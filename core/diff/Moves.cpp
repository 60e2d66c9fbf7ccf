// Links that ignore where ops stand.

#include "core/diff/Align.h"
#include "core/diff/Ballot.h"
#include "core/diff/Stages.h"

#include "llvm/ADT/MapVector.h"

namespace passlens::diff {
namespace {

using ir::kNone;
using ir::OpId;

/// By op of the before side: how many of its uses stand where a use of its partner does.
class KeptUses {
public:
  explicit KeptUses(const Pairing &pairing) : pairing(pairing), counts(pairing.before.opCount()) {
    for (OpId a = 0; a < pairing.before.opCount(); ++a)
      if (pairing.before.isLinked(a))
        countOperands(a, 1);
  }

  void countOperands(OpId a, int32_t step) {
    OpId b = pairing.before.partner[a];
    for (auto [v, w] : llvm::zip(pairing.before.operands(a), pairing.after.operands(b)))
      if (v.isResult() && pairing.before.partner[v.owner] == w.owner)
        counts[v.owner] += step;
  }
  int32_t &operator[](OpId op) { return counts[op]; }

private:
  const Pairing &pairing;
  std::vector<int32_t> counts;
};

struct Leftovers {
  std::vector<OpId> before;
  std::vector<OpId> after;
};

/// Aligns the free ops that `isWanted`, whatever regions they are in. Ops move within a function,
/// or into a new one, or out of one that is gone. Returns those of the before side.
template <typename Filter>
std::vector<OpId> alignLeftovers(Pairing &pairing, Filter isWanted) {
  if (!pairing.haveFree(OpIndex::SharedText))
    return {};
  llvm::MapVector<uint64_t, Leftovers> byFunction;
  Leftovers all;
  Leftovers homeless;
  auto collect = [&](const OpIndex &side, std::vector<OpId> Leftovers::*list) {
    // By op: the nearest symbol around it, or kNone.
    std::vector<OpId> scopes(side.opCount());
    for (OpId op = 0; op < side.opCount(); ++op) {
      OpId parent = side.parentOf(op);
      OpId scope = scopes[op] = parent == kNone || side.hasSymbol(parent) ? parent : scopes[parent];
      if (side.isLinked(op) || !side.hasTextOnOtherSide(op) || !isWanted(side, op))
        continue;
      (all.*list).push_back(op);
      bool onBeforeSide = &side == &pairing.before;
      OpId partner = scope == kNone ? kNone : side.partner[scope];
      // An inliner can leave a bare declaration behind.
      bool hasHome =
          scope == kNone ||
          (partner != kNone &&
           (onBeforeSide ? pairing.after : pairing.before).op(partner).subtreeEnd > partner + 1);
      ((hasHome ? byFunction[onBeforeSide ? scope : partner] : homeless).*list).push_back(op);
    }
  };
  collect(pairing.before, &Leftovers::before);
  collect(pairing.after, &Leftovers::after);

  auto align = [&](OpList before, OpList after) {
    if (before.empty() || after.empty())
      return;
    alignUnchanged(pairing, before, after);
    // What moves into an isolated region gets other operands there.
    forEachGap(pairing, before, after, [&](OpList left, OpList right) {
      sweep(pairing, left, right, shapeKey, [](OpId, OpId) { return true; });
    });
  };
  for (const Leftovers &leftovers : llvm::make_second_range(byFunction))
    align(leftovers.before, leftovers.after);
  align(all.before, homeless.after);
  align(homeless.before, all.after);
  return std::move(all.before);
}

/// Moves the links of two ops with one shape, and of all in them, from the first to the second.
void handOver(Pairing &pairing, bool onBeforeSide, OpId from, OpId to) {
  const OpIndex &side = onBeforeSide ? pairing.before : pairing.after;
  auto move = [&](Node source, Node target) {
    Node partner = side.partner[source];
    if (partner == kNone || side.isLinked(target))
      return;
    pairing.unlink(onBeforeSide ? source : partner);
    pairing.link(onBeforeSide ? target : partner, onBeforeSide ? partner : target);
  };
  uint32_t size = std::min(side.sizeOf(from), side.sizeOf(to));
  move(from, to);
  for (uint32_t offset = 1; offset < size; ++offset) {
    move(from + offset, to + offset);
    move(side.nodeOfBlock(side.blockOf(from + offset)),
         side.nodeOfBlock(side.blockOf(to + offset)));
  }
}

} // namespace

void followOperands(Pairing &pairing, llvm::function_ref<bool(OpId, OpId)> fits) {
  std::vector<OpId> pending;
  for (OpId start = 0; start < pairing.before.opCount() && pairing.hasFreeOps(); ++start) {
    if (pairing.before.isLinked(start))
      pending.push_back(start);
    while (!pending.empty()) {
      OpId a = pending.back();
      pending.pop_back();
      auto left = pairing.before.operands(a);
      auto right = pairing.after.operands(pairing.before.partner[a]);
      if (left.size() != right.size())
        continue;
      for (auto [v, w] : llvm::zip(left, right)) {
        if (v.isResult() && w.isResult() && pairing.areFree(v.owner, w.owner) &&
            fits(v.owner, w.owner)) {
          pairing.link(v.owner, w.owner);
          pending.push_back(v.owner);
        }
      }
    }
  }
}

void linkMovedContainers(Pairing &pairing) {
  if (pairing.haveFree(OpIndex::Regions))
    alignLeftovers(pairing, [](const OpIndex &side, OpId op) { return side.hasRegions(op); });
}

void linkMoved(Pairing &pairing) {
  std::vector<OpId> candidates =
      alignLeftovers(pairing, [](const OpIndex &, OpId) { return true; });
  if (candidates.empty())
    return;

  // That two ops are both an `arith.addi` does not make one the other.
  KeptUses keptUses(pairing);
  for (OpId a : candidates) {
    OpId b = pairing.before.partner[a];
    if (b == kNone || keptUses[a] > 0 || pairing.before.hasRegions(a) ||
        pairing.before.lineage[a] == pairing.after.lineage[b])
      continue;
    Evidence evidence = pairing.weigh(a, b);
    auto isArgument = [](Operand operand) { return operand.isArgument(); };
    bool captures = llvm::any_of(pairing.before.operands(a), isArgument) ||
                    llvm::any_of(pairing.after.operands(b), isArgument);
    if (evidence.same == 0 && (evidence.different > 0 || !captures))
      pairing.unlink(a);
  }
}

void linkContainers(Pairing &pairing) {
  // Each round goes one level outwards.
  constexpr int kMaxRounds = 16;
  bool progress = true;
  for (int round = 0; round < kMaxRounds && progress && pairing.haveFree(OpIndex::Regions);
       ++round) {
    Ballot ballot;
    for (OpId op = 0; op < pairing.before.opCount(); ++op) {
      if (!pairing.before.isLinked(op))
        continue;
      OpId a = pairing.before.parentOf(op);
      OpId b = pairing.after.parentOf(pairing.before.partner[op]);
      if (a == kNone || b == kNone || !pairing.areFree(a, b))
        continue;
      // A loop that became a function has another parent: it was outlined, and its body has moved.
      if (pairing.sameName(a, b) || pairing.sameParent(a, b))
        ballot.vote(a, b);
    }
    progress = false;
    for (auto [a, b, votes] : ballot.winners()) {
      auto childCount = [](const OpIndex &side, OpId op) {
        uint32_t count = 0;
        for (OpId child = op + 1; child < side.op(op).subtreeEnd; child = side.op(child).subtreeEnd)
          ++count;
        return count;
      };
      if (3 * votes >= std::min(childCount(pairing.before, a), childCount(pairing.after, b))) {
        pairing.link(a, b);
        progress = true;
      }
    }
  }
}

void preferKeptUses(Pairing &pairing) {
  const OpIndex &before = pairing.before;
  const OpIndex &after = pairing.after;
  // Whether the definition of one of the values is linked, and not to that of the other.
  auto isCrossed = [&](Operand v, Operand w) {
    return v.isResult() && w.isResult() && before.partner[v.owner] != w.owner &&
           !pairing.areFree(v.owner, w.owner);
  };
  auto usesCrossed = [&](OpId a) {
    if (before.isLinked(a))
      for (auto [v, w] : llvm::zip(before.operands(a), after.operands(before.partner[a])))
        if (isCrossed(v, w))
          return true;
    return false;
  };
  OpId end = before.opCount();
  while (end > 0 && !usesCrossed(end - 1))
    --end;
  if (end == 0)
    return;

  KeptUses keptUses(pairing);
  auto isOutOfPlace = [&](OpId a) {
    return (a == 0 || before.partner[a - 1] + 1 != before.partner[a]) &&
           (a + 1 == before.opCount() || before.partner[a + 1] != before.partner[a] + 1);
  };
  // Whether a link rests on nothing but its text: no use and no operand stayed with it.
  auto isGuess = [&](OpId a) {
    return !before.hasRegions(a) && !before.operands(a).empty() &&
           pairing.weigh(a, before.partner[a]).same == 0;
  };
  // Gives `a` and `b` to each other, if those that hold them have a weaker claim.
  auto relink = [&](OpId a, OpId b) {
    OpId rival = after.partner[b];
    OpId other = before.partner[a];
    if (rival == a || (rival != kNone && keptUses[rival] > 0) ||
        (other != kNone && keptUses[a] > 0))
      return;
    // If just one of the two holders is a copy, a link of the other that is at odds gives way.
    if (rival != kNone && other != kNone && !before.hasRegions(a)) {
      bool rivalIsCopy = before.lineage[rival] == before.lineage[a];
      OpId holder = rivalIsCopy ? a : rival;
      if (rivalIsCopy != (after.lineage[other] == after.lineage[b]) &&
          pairing.weigh(holder, before.partner[holder]).different > 0) {
        keptUses.countOperands(holder, -1);
        pairing.unlink(holder);
        (rivalIsCopy ? other : rival) = kNone;
      }
    }
    bool areCopies = (rival == kNone || before.lineage[rival] == before.lineage[a]) &&
                     (other == kNone || after.lineage[other] == after.lineage[b]);
    if (!areCopies) {
      if (before.shape[a] != after.shape[b] || (rival != kNone && !isGuess(rival)) ||
          (other != kNone && !isGuess(a)))
        return;
      for (OpId holder : {a, rival})
        if (holder != kNone && before.isLinked(holder))
          pairing.unlink(holder);
      pairing.link(a, b);
    } else if (rival != kNone && other != kNone) {
      // Between two copies that both stayed in place, it is the use that changed.
      if (before.hasRegions(a) || (!isOutOfPlace(a) && !isOutOfPlace(rival)))
        return;
      pairing.unlink(a);
      pairing.unlink(rival);
      pairing.link(rival, other);
      pairing.link(a, b);
    } else {
      bool onBeforeSide = rival != kNone;
      keptUses.countOperands(onBeforeSide ? rival : a, -1);
      handOver(pairing, onBeforeSide, onBeforeSide ? rival : other, onBeforeSide ? a : b);
      keptUses.countOperands(a, 1);
    }
    keptUses[a] = 1;
  };
  for (OpId a = end; a-- > 0;)
    if (before.isLinked(a))
      for (auto [v, w] : llvm::zip(before.operands(a), after.operands(before.partner[a])))
        if (isCrossed(v, w))
          relink(v.owner, w.owner);
}

} // namespace passlens::diff
