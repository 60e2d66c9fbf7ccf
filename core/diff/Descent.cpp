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
  for (OpId op = 0; op < pairing.before.opCount(); ++op) {
    if (visited[op] || !pairing.before.isLinked(op))
      continue;
    visited[op] = true;
    if (!pairing.before.hasRegions(op))
      continue;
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
  linkUnique(pairing, before, after, symbolAndNameKey);
  linkUnique(pairing, before, after, symbolKey);
  alignUnchanged(pairing, before, after);
  linkByBodies(before, after);
  forEachGap(pairing, before, after, [&](OpList left, OpList right) {
    sweep(pairing, left, right, textKey,
          [&](OpId a, OpId b) { return pairing.weigh(a, b).different == 0; });
  });
  forEachGap(pairing, before, after, [&](OpList left, OpList right) {
    bool alone = left.size() == right.size();
    sweep(pairing, left, right, textKey,
          [&](OpId a, OpId b) { return alone || pairing.weigh(a, b).same > 0; });
  });
  forEachGap(pairing, before, after, [&](OpList left, OpList right) {
    sweep(pairing, left, right, unnamedContainerKey, [](OpId, OpId) { return true; });
  });
}

/// Links ops of one name whose bodies share ops that no other candidate has.
void Descent::linkByBodies(OpList before, OpList after) {
  auto keyIn = [](const OpIndex &side, OpId container, OpId op) {
    return ir::mixHash(nameKey(side, container), side.context[op]) >> 1;
  };
  auto findHolders = [&](const OpIndex &side, OpList ops) {
    llvm::DenseMap<uint64_t, OpId> holders;
    for (OpId container : ops) {
      if (side.isLinked(container))
        continue;
      for (OpId op : sampleOf(side, container)) {
        OpId &holder = holders.try_emplace(keyIn(side, container, op), container).first->second;
        holder = holder == container ? container : kNone;
      }
    }
    return holders;
  };
  auto leftHolders = findHolders(pairing.before, before);
  auto rightHolders = findHolders(pairing.after, after);
  Ballot<OpId> ballot;
  for (OpId b : after) {
    if (pairing.after.isLinked(b))
      continue;
    for (OpId op : sampleOf(pairing.after, b)) {
      uint64_t key = keyIn(pairing.after, b, op);
      OpId a = leftHolders.lookup_or(key, kNone);
      if (a != kNone && rightHolders.lookup(key) == b)
        ballot.vote(a, b);
    }
  }
  for (auto [a, b, votes] : ballot.winners())
    if (4 * votes > std::max(sampleOf(pairing.before, a).size(), sampleOf(pairing.after, b).size()))
      pairing.link(a, b);
}

} // namespace passlens::diff
