// Most passes keep the order of the ops that they leave alone. Then one walk finds all of those,
// and no table of keys is needed.

#include "core/diff/Align.h"

#include "llvm/ADT/DenseSet.h"

namespace passlens::diff {
namespace {

using ir::OpId;

/// One op in this many may have other operands.
constexpr size_t kOpsPerRewiring = 64;
constexpr OpId kNearby = 16;

struct OpPair {
  OpId before, after;
};

/// Whether an op that seems rewired is computed just as another one is, which it should then be.
bool suggestsAMove(const Pairing &pairing, llvm::ArrayRef<OpPair> rewired) {
  if (rewired.empty())
    return false;
  const OpIndex &before = pairing.before;
  const OpIndex &after = pairing.after;
  auto isNear = [](const OpIndex &side, OpId op, uint64_t lineage) {
    OpId first = op - std::min(op, kNearby);
    return llvm::is_contained(
        llvm::ArrayRef(side.lineage).drop_front(first).take_front(2 * kNearby), lineage);
  };
  llvm::DenseSet<uint64_t> lineages;
  for (auto [a, b] : rewired)
    lineages.insert(before.lineage[a] >> 1);
  return llvm::any_of(rewired, [&](OpPair pair) {
    return lineages.contains(after.lineage[pair.after] >> 1) ||
           isNear(after, pair.after, before.lineage[pair.before]) ||
           isNear(before, pair.before, after.lineage[pair.after]);
  });
}

} // namespace

bool linkInLockstep(Pairing &pairing, OpList before, OpList after) {
  llvm::SmallVector<OpId, 64> linked;
  llvm::SmallVector<OpPair, 4> rewired;
  const OpId *a = before.begin();
  const OpId *b = after.begin();
  for (;; ++a, ++b) {
    while (a != before.end() && !pairing.before.hasTextOnOtherSide(*a))
      ++a;
    while (b != after.end() && !pairing.after.hasTextOnOtherSide(*b))
      ++b;
    if (a == before.end() || b == after.end())
      break;
    if (pairing.before.partner[*a] == *b)
      continue;
    if (!pairing.areFree(*a, *b) || pairing.before.shape[*a] != pairing.after.shape[*b])
      break;
    if (pairing.weigh(*a, *b).different > 0) {
      rewired.push_back({*a, *b});
      if (rewired.size() * kOpsPerRewiring > before.size())
        break;
    }
    pairing.link(*a, *b);
    linked.push_back(*a);
  }
  if (a == before.end() && b == after.end() && !suggestsAMove(pairing, rewired))
    return true;
  for (OpId op : linked)
    pairing.unlink(op);
  return false;
}

} // namespace passlens::diff
