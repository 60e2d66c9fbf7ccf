#include "core/diff/Pairing.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::diff {

using ir::kNone;

bool Pairing::sameParent(ir::OpId a, ir::OpId b) const {
  ir::OpId parent = before.parentOf(a);
  ir::OpId other = after.parentOf(b);
  return parent == kNone || other == kNone ? parent == other : before.partner[parent] == other;
}

/// Whether one is free, and is computed just as the other, or the other's partner, is.
bool Pairing::areCopies(Operand v, Operand w) const {
  if (!v.isResult() || v.position != w.position)
    return false;
  Node left = after.partner[w.owner];
  Node right = before.partner[v.owner];
  if (left != kNone && right != kNone)
    return false;
  return before.lineage[v.owner] == after.lineage[w.owner] ||
         (left != kNone && before.lineage[left] == before.lineage[v.owner]) ||
         (right != kNone && after.lineage[right] == after.lineage[w.owner]);
}

Relation Pairing::relateOthers(Operand v, Operand w) const {
  if (v.owner == kNone || w.owner == kNone)
    return v == w ? Relation::Same : Relation::Different;
  Node right = before.partner[v.owner];
  // A definition that is free or has changed can turn out to stand for another such.
  Node left = after.partner[w.owner];
  bool vIsLoose = right == kNone || (!sameText(v.owner, right) && v.isArgument());
  bool wIsLoose = left == kNone || (!sameText(left, w.owner) && w.isArgument());
  bool open = (vIsLoose && wIsLoose) || (vIsLoose && v.isArgument()) ||
              (wIsLoose && w.isArgument()) || areCopies(v, w);
  return open ? Relation::Open : Relation::Different;
}

Evidence Pairing::weigh(ir::OpId a, ir::OpId b) const {
  Evidence evidence;
  for (auto [v, w] : llvm::zip(before.operands(a), after.operands(b))) {
    Relation relation = relate(v, w);
    evidence.same += relation == Relation::Same ? 1 : 0;
    evidence.open += relation == Relation::Open ? 1 : 0;
    evidence.different += relation == Relation::Different ? 1 : 0;
  }
  return evidence;
}

void Pairing::forEachRegionPair(ir::OpId a,
                                llvm::function_ref<void(ir::RegionId, ir::RegionId)> visit) const {
  ir::OpId b = before.partner[a];
  if (!after.hasRegions(b))
    return;
  auto left = llvm::to_vector<4>(before.document.regionsOf(a));
  auto right = llvm::to_vector<4>(after.document.regionsOf(b));
  auto contents = [](const OpIndex &side, ir::RegionId region) {
    uint64_t sum = 0;
    for (ir::BlockId block : side.document.blocksOf(region))
      for (ir::OpId op : side.document.opsOf(block))
        sum += side.shape[op];
    return sum;
  };
  // Where a case was added or removed, the cases after it pair up from the end.
  while (left.size() != right.size() && !left.empty() && !right.empty() &&
         contents(before, left.back()) == contents(after, right.back()))
    visit(left.pop_back_val(), right.pop_back_val());
  for (auto [x, y] : llvm::zip(left, right))
    visit(x, y);
}

} // namespace passlens::diff
