// Links between ops whose text differs, and between blocks.

#include "core/diff/Align.h"
#include "core/diff/Ballot.h"
#include "core/diff/Stages.h"
#include "core/ir/Fingerprint.h"

#include "llvm/ADT/Sequence.h"

namespace passlens::diff {
namespace {

using ir::kNone;
using ir::OpId;

/// Visits the gaps of the top level, and of all regions that stand for each other.
void forEachSiblingGap(const Pairing &pairing, llvm::function_ref<void(OpList, OpList)> visit) {
  if (!pairing.hasFreeOps())
    return;
  forEachGap(pairing, llvm::to_vector(pairing.before.document.topLevelOps()),
             llvm::to_vector(pairing.after.document.topLevelOps()), visit);
  std::vector<OpId> before;
  std::vector<OpId> after;
  for (OpId op : pairing.before.containers) {
    if (!pairing.before.isLinked(op))
      continue;
    pairing.forEachRegionPair(op, [&](ir::RegionId left, ir::RegionId right) {
      pairing.before.collectOps(left, before);
      pairing.after.collectOps(right, after);
      forEachGap(pairing, before, after, visit);
    });
  }
}

/// Ops can replace each other if both have results or neither has, and likewise for regions.
uint64_t roleKey(const OpIndex &side, OpId op) {
  if (side.hasSymbol(op))
    return 0;
  return 2 + (side.hasResults(op) ? 2 : 0) + (side.hasRegions(op) ? 4 : 0);
}

/// The name of an op and the first symbol that it refers to, as a call does.
uint64_t referenceKey(const OpIndex &side, OpId op) {
  if (side.hasSymbol(op))
    return 0;
  for (ir::RefId id : side.refsOf(op))
    if (const ir::Ref &ref = side.document.refs[id]; ref.kind == ir::RefKind::Symbol)
      return ir::mixHash(nameKey(side, op), ir::hashText(side.document.text(ref.text)));
  return 0;
}

/// An op without results, such as a store, has no users that could tell which it is.
uint64_t effectKey(const OpIndex &side, OpId op) {
  bool hasOnlyEffects = !side.hasResults(op) && !side.hasRegions(op) && !side.hasSymbol(op) &&
                        !side.isLast(op) && referenceKey(side, op) == 0;
  return hasOnlyEffects ? nameKey(side, op) : 0;
}

/// Links the ops of a gap that have one key, if they share an operand or nothing else is there.
void linkNeighbours(Pairing &pairing, Key key) {
  forEachSiblingGap(pairing, [&](OpList left, OpList right) {
    bool alone = left.size() == 1 && right.size() == 1;
    sweep(pairing, left, right, key, [&](OpId a, OpId b) {
      if ((pairing.before.hasSymbol(a) || pairing.after.hasSymbol(b)) &&
          pairing.before.op(a).symbol != pairing.after.op(b).symbol)
        return false;
      Evidence evidence = pairing.weigh(a, b);
      bool bothEnd = pairing.before.isLast(a) && pairing.after.isLast(b) && pairing.sameName(a, b);
      return alone || bothEnd || evidence.same > evidence.different;
    });
  });
}

} // namespace

void linkModified(Pairing &pairing) {
  if (!pairing.haveFree(OpIndex::SharedName))
    return;
  auto sameName = [&](OpId a, OpId b) { return pairing.sameName(a, b); };
  followOperands(pairing, sameName);
  // Two calls of one function are the same call, even if an argument was put in front.
  forEachSiblingGap(pairing, [&](OpList left, OpList right) {
    sweep(pairing, left, right, referenceKey, [](OpId, OpId) { return true; });
  });
  linkNeighbours(pairing, nameKey);
  forEachSiblingGap(
      pairing, [&](OpList left, OpList right) { linkUnique(pairing, left, right, effectKey); });
  followOperands(pairing, sameName);
}

void linkReplaced(Pairing &pairing) {
  auto sameRole = [&](OpId a, OpId b) {
    return pairing.before.hasRegions(a) == pairing.after.hasRegions(b);
  };
  followOperands(pairing, sameRole);
  linkNeighbours(pairing, roleKey);
  followOperands(pairing, sameRole);
}

void linkBlocks(Pairing &pairing) {
  const OpIndex &before = pairing.before;
  const OpIndex &after = pairing.after;
  if (llvm::all_of(llvm::seq<Node>(before.opCount(), before.partner.size()),
                   [&](Node block) { return before.isLinked(block); }))
    return;
  Ballot ballot;
  auto vote = [&](Node a, Node b) {
    if (pairing.areFree(a, b))
      ballot.vote(a, b);
  };
  auto isEntry = [](const OpIndex &side, ir::BlockId block) {
    return side.document.regions[side.document.blocks[block].region].firstBlock == block;
  };
  for (OpId a = 0; a < before.opCount(); ++a) {
    OpId b = before.partner[a];
    if (b == kNone)
      continue;
    for (auto [v, w] : llvm::zip(before.operands(a), after.operands(b)))
      if (v.position == Operand::kLabel && w.position == Operand::kLabel)
        vote(v.owner, w.owner);
    ir::BlockId left = before.blockOf(a);
    ir::BlockId right = after.blockOf(b);
    if (left == kNone || right == kNone ||
        !pairing.areFree(before.nodeOfBlock(left), after.nodeOfBlock(right)) ||
        isEntry(before, left) || isEntry(after, right))
      continue;
    // A label belongs to what follows it, and one branch that was redirected must not take it away.
    bool bothFirst =
        before.document.blocks[left].firstOp == a && after.document.blocks[right].firstOp == b;
    for (int votes = bothFirst ? 3 : 1; votes > 0; --votes)
      vote(before.nodeOfBlock(left), after.nodeOfBlock(right));
  }
  for (auto [a, b, votes] : ballot.winners())
    pairing.link(a, b);

  // Blocks with nothing else to go by, such as empty ones, follow the block before them.
  for (ir::BlockId block = 0; block < before.document.blocks.size(); ++block) {
    Node partner = before.partner[before.nodeOfBlock(block)];
    ir::BlockId left = before.document.blocks[block].next;
    if (partner == kNone || left == kNone)
      continue;
    ir::BlockId right = after.document.blocks[partner - after.opCount()].next;
    if (right != kNone && pairing.areFree(before.nodeOfBlock(left), after.nodeOfBlock(right)) &&
        pairing.sameText(before.nodeOfBlock(left), after.nodeOfBlock(right)))
      pairing.link(before.nodeOfBlock(left), after.nodeOfBlock(right));
  }
}

} // namespace passlens::diff
