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

/// By op: the nearest symbol around it, or kNone.
std::vector<OpId> findScopes(const OpIndex &side) {
  std::vector<OpId> scopes(side.opCount(), kNone);
  for (OpId op = 0; op < side.opCount(); ++op)
    if (OpId parent = side.op(op).parent; parent != kNone)
      scopes[op] = side.op(parent).symbol.empty() ? scopes[parent] : parent;
  return scopes;
}

struct Leftovers {
  std::vector<OpId> before;
  std::vector<OpId> after;
};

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
  uint32_t size = std::min(side.op(from).subtreeEnd - from, side.op(to).subtreeEnd - to);
  move(from, to);
  for (uint32_t offset = 1; offset < size; ++offset) {
    move(from + offset, to + offset);
    move(side.nodeOfBlock(side.op(from + offset).block),
         side.nodeOfBlock(side.op(to + offset).block));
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

void linkMoved(Pairing &pairing) {
  if (!pairing.hasFreeOps())
    return;
  std::vector<OpId> leftScopes = findScopes(pairing.before);
  std::vector<OpId> rightScopes = findScopes(pairing.after);
  // Ops move within a function, or into a new one, or out of one that is gone.
  llvm::MapVector<uint64_t, Leftovers> byFunction;
  Leftovers all;
  Leftovers homeless;
  for (OpId op = 0; op < pairing.before.opCount(); ++op) {
    if (pairing.before.isLinked(op))
      continue;
    OpId scope = leftScopes[op];
    all.before.push_back(op);
    (scope == kNone || pairing.before.isLinked(scope) ? byFunction[scope] : homeless)
        .before.push_back(op);
  }
  for (OpId op = 0; op < pairing.after.opCount(); ++op) {
    if (pairing.after.isLinked(op))
      continue;
    OpId scope = rightScopes[op];
    all.after.push_back(op);
    (scope == kNone                  ? byFunction[scope]
     : pairing.after.isLinked(scope) ? byFunction[pairing.after.partner[scope]]
                                     : homeless)
        .after.push_back(op);
  }

  auto align = [&](OpList before, OpList after) {
    alignUnchanged(pairing, before, after);
    forEachGap(pairing, before, after, [&](OpList left, OpList right) {
      sweep(pairing, left, right, textKey,
            [&](OpId a, OpId b) { return pairing.weigh(a, b).same > 0; });
    });
  };
  for (const Leftovers &leftovers : llvm::make_second_range(byFunction))
    align(leftovers.before, leftovers.after);
  align(all.before, homeless.after);
  align(homeless.before, all.after);

  // That two ops are both an `arith.addi` does not make one the other.
  KeptUses keptUses(pairing);
  for (OpId a : all.before) {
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
  for (int round = 0; round < kMaxRounds && progress && pairing.hasFreeOps(); ++round) {
    Ballot<OpId> ballot;
    for (OpId op = 0; op < pairing.before.opCount(); ++op) {
      if (!pairing.before.isLinked(op))
        continue;
      OpId a = pairing.before.op(op).parent;
      OpId b = pairing.after.op(pairing.before.partner[op]).parent;
      if (a == kNone || b == kNone || !pairing.areFree(a, b))
        continue;
      // A loop that became a function was outlined, so what is in it has moved.
      bool bothNamed = pairing.before.op(a).symbol.empty() == pairing.after.op(b).symbol.empty();
      if (pairing.sameName(a, b) || (bothNamed && pairing.sameParent(a, b)))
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

void preferUsedCopies(Pairing &pairing) {
  const OpIndex &before = pairing.before;
  const OpIndex &after = pairing.after;
  KeptUses keptUses(pairing);
  for (OpId a = before.opCount(); a-- > 0;) {
    if (!before.isLinked(a))
      continue;
    for (auto [v, w] : llvm::zip(before.operands(a), after.operands(before.partner[a]))) {
      if (!v.isResult() || !w.isResult() || before.isLinked(v.owner) == after.isLinked(w.owner))
        continue;
      bool onBeforeSide = after.isLinked(w.owner);
      const OpIndex &side = onBeforeSide ? before : after;
      OpId used = onBeforeSide ? v.owner : w.owner;
      OpId copy = onBeforeSide ? after.partner[w.owner] : before.partner[v.owner];
      OpId holder = onBeforeSide ? copy : v.owner;
      if (side.lineage[used] != side.lineage[copy] || keptUses[holder] > 0)
        continue;
      keptUses.countOperands(holder, -1);
      handOver(pairing, onBeforeSide, copy, used);
      keptUses.countOperands(v.owner, 1);
      keptUses[v.owner] = 1;
    }
  }
}

} // namespace passlens::diff
