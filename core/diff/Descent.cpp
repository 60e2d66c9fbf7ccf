#include "core/diff/Align.h"
#include "core/diff/Ballot.h"
#include "core/diff/Stages.h"
#include "core/ir/Fingerprint.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Sequence.h"

namespace passlens::diff {
namespace {

using ir::kNone;
using ir::OpId;

/// How many ops of a body are compared. The limit keeps deep nesting linear.
constexpr uint32_t kSampledOps = 256;

uint64_t symbolKey(const OpIndex &side, OpId op) {
  return !side.hasSymbol(op) ? 0 : ir::hashText(side.op(op).symbol);
}

uint64_t symbolAndNameKey(const OpIndex &side, OpId op) {
  return !side.hasSymbol(op) ? 0 : ir::mixHash(symbolKey(side, op), nameKey(side, op));
}

uint64_t unnamedContainerKey(const OpIndex &side, OpId op) {
  return side.hasRegions(op) && !side.hasSymbol(op) ? nameKey(side, op) : 0;
}

auto sampleOf(const OpIndex &side, OpId op) {
  return llvm::seq(op + 1, op + std::min(side.sizeOf(op), 1 + kSampledOps));
}

} // namespace

void Descent::alignTopLevel() {
  auto before = llvm::to_vector(pairing.before.document.topLevelOps());
  auto after = llvm::to_vector(pairing.after.document.topLevelOps());
  // A module keeps its identity when a pass names it.
  if (before.size() == 1 && after.size() == 1 && pairing.areFree(0, 0) && pairing.sameName(0, 0))
    pairing.link(0, 0);
  alignSiblings(before, after);
}

void Descent::descend() {
  std::vector<OpId> before;
  std::vector<OpId> after;
  for (auto [index, op] : llvm::enumerate(pairing.before.containers)) {
    if (visited[index] || !pairing.before.isLinked(op))
      continue;
    visited[index] = true;
    pairing.forEachRegionPair(op, [&](ir::RegionId left, ir::RegionId right) {
      ir::BlockId leftEntry = pairing.before.document.regions[left].firstBlock;
      ir::BlockId rightEntry = pairing.after.document.regions[right].firstBlock;
      if (leftEntry == kNone || rightEntry == kNone)
        return;
      Node a = pairing.before.nodeOfBlock(leftEntry);
      Node b = pairing.after.nodeOfBlock(rightEntry);
      if (pairing.areFree(a, b))
        pairing.link(a, b);
      pairing.before.collectOps(left, before);
      pairing.after.collectOps(right, after);
      alignSiblings(before, after);
    });
  }
}

void Descent::alignSiblings(OpList before, OpList after) {
  trim(pairing, before, after);
  if (before.empty() || after.empty())
    return;
  auto haveFree = [&](OpIndex::Trait trait) { return pairing.haveFree(trait, before, after); };
  for (auto key : {symbolAndNameKey, symbolKey})
    if (haveFree(OpIndex::Symbol))
      linkUnique(pairing, before, after, key);
  if (haveFree(OpIndex::SharedText) && !linkInLockstep(pairing, before, after))
    alignUnchanged(pairing, before, after);
  if (haveFree(OpIndex::Regions))
    linkByBodies(before, after);
  if (haveFree(OpIndex::SharedText)) {
    forEachGap(pairing, before, after, [&](OpList left, OpList right) {
      sweep(pairing, left, right, textKey,
            [&](OpId a, OpId b) { return pairing.weigh(a, b).different == 0; });
    });
    forEachGap(pairing, before, after, [&](OpList left, OpList right) {
      bool alone = left.size() == right.size();
      sweep(pairing, left, right, textKey,
            [&](OpId a, OpId b) { return alone || pairing.weigh(a, b).same > 0; });
    });
  }
  if (haveFree(OpIndex::Regions))
    forEachGap(pairing, before, after, [&](OpList left, OpList right) {
      sweep(pairing, left, right, unnamedContainerKey, [](OpId, OpId) { return true; });
    });
}

/// Links ops of one name whose bodies share ops that no other candidate has.
void Descent::linkByBodies(OpList before, OpList after) {
  auto keyIn = [](const OpIndex &side, OpId container, OpId op) {
    return ir::mixHash(nameKey(side, container), side.contextOf(op)) >> 1;
  };
  auto findHolders = [&](const OpIndex &side, OpList ops) {
    llvm::DenseMap<uint64_t, uint32_t> holders;
    for (auto [place, container] : llvm::enumerate(ops)) {
      if (side.isLinked(container))
        continue;
      for (OpId op : sampleOf(side, container)) {
        uint32_t &holder = holders.try_emplace(keyIn(side, container, op), place).first->second;
        holder = holder == place ? holder : kNone;
      }
    }
    return holders;
  };
  auto leftHolders = findHolders(pairing.before, before);
  auto rightHolders = findHolders(pairing.after, after);
  Ballot ballot;
  for (auto [right, b] : llvm::enumerate(after)) {
    if (pairing.after.isLinked(b))
      continue;
    for (OpId op : sampleOf(pairing.after, b)) {
      uint64_t key = keyIn(pairing.after, b, op);
      uint32_t left = leftHolders.lookup_or(key, kNone);
      if (left != kNone && rightHolders.lookup(key) == right)
        ballot.vote(left, right);
    }
  }
  for (auto [left, right, votes] : ballot.winners())
    if (4 * size_t{votes} > std::max(sampleOf(pairing.before, before[left]).size(),
                                     sampleOf(pairing.after, after[right]).size()))
      pairing.link(before[left], after[right]);
}

} // namespace passlens::diff
