#include "core/diff/Meanings.h"
#include "core/diff/Sequence.h"
#include "core/diff/SideBySide.h"
#include "core/diff/Stages.h"
#include "core/ir/Fingerprint.h"

namespace passlens::diff {
namespace {

using ir::kNone;
using ir::OpId;

class Judge {
public:
  Judge(const Pairing &pairing, bool compareLocations)
      : pairing(pairing), before(pairing.before), after(pairing.after), meanings(pairing),
        compareLocations(compareLocations), places(after.partner.size(), kNone) {}

  Matching run() {
    sideBySide(
        before.opCount(), [&] { start(before, matching.before); },
        [&] { start(after, matching.after); });
    for (OpId a = 0; a < before.opCount(); ++a)
      compareOp(a);
    for (ir::BlockId block = 0; block < before.document.blocks.size(); ++block)
      compareLabel(block);
    findStayers();
    mirror(matching.before.ops, matching.after.ops);
    mirror(matching.before.blocks, matching.after.blocks);
    return std::move(matching);
  }

private:
  /// Sizes the tables, and says what each operand means.
  void start(const OpIndex &side, Links &links) const {
    links.ops.resize(side.opCount());
    links.blocks.resize(side.document.blocks.size());
    links.meanings.resize(side.document.refs.size());
    for (OpId op = 0; op < side.opCount(); ++op) {
      for (auto [operand, ref] : llvm::zip(side.operands(op), side.operandRefs(op))) {
        std::optional<Operand> origin = &side == &before ? operand : meanings.originOf(operand);
        links.meanings[ref] = origin ? origin->key() : ir::mixHash(0, operand.key());
      }
    }
  }

  void compareOp(OpId a) {
    OpId b = before.partner[a];
    if (b == kNone)
      return;
    Link &link = matching.before.ops[a];
    link = {.partner = b, .moved = true};
    bool sameText = pairing.sameText(a, b);
    link.replaced = !sameText && !pairing.sameName(a, b);
    if (link.replaced)
      return;
    auto left = before.operands(a);
    auto right = after.operands(b);
    link.modified =
        !sameText || left.size() != right.size() ||
        (compareLocations && before.op(a).locationFingerprint != after.op(b).locationFingerprint);
    if (left.size() != right.size())
      return;
    for (auto [v, w, ref] : llvm::zip(left, right, after.operandRefs(b))) {
      uint64_t &meaning = matching.after.meanings[ref];
      if (meaning != v.key() && meanings.areEqual(v, w))
        meaning = v.key();
      link.modified |= meaning != v.key();
    }
  }

  void compareLabel(ir::BlockId block) {
    Node a = before.nodeOfBlock(block);
    Node b = before.partner[a];
    if (b == kNone)
      return;
    ir::BlockId partner = b - after.opCount();
    matching.before.blocks[block] = {
        .partner = partner,
        .modified = !pairing.sameText(a, b) ||
                    (compareLocations && before.document.blocks[block].locationFingerprint !=
                                             after.document.blocks[partner].locationFingerprint),
        .moved = true};
  }

  /// Clears `moved` on all that keeps its region and its order there. Labels count as members of
  /// the region, so that splitting a block does not move the ops after the cut.
  void findStayers() {
    keepOrder(llvm::to_vector(before.document.topLevelOps()),
              llvm::to_vector(after.document.topLevelOps()));
    std::vector<Node> left;
    std::vector<Node> right;
    for (OpId op = 0; op < before.opCount(); ++op) {
      if (!before.isLinked(op) || !before.hasRegions(op))
        continue;
      pairing.forEachRegionPair(op, [&](ir::RegionId x, ir::RegionId y) {
        collectMembers(before, x, left);
        collectMembers(after, y, right);
        keepOrder(left, right);
      });
    }
  }

  static void collectMembers(const OpIndex &side, ir::RegionId region, std::vector<Node> &members) {
    members.clear();
    for (ir::BlockId block : side.document.blocksOf(region)) {
      members.push_back(side.nodeOfBlock(block));
      side.appendOps(block, members);
    }
  }

  Link &linkOf(Node a) {
    return a < before.opCount() ? matching.before.ops[a]
                                : matching.before.blocks[a - before.opCount()];
  }

  /// The fewest ops move; among equals, the smallest.
  uint64_t weightOf(Node a) {
    constexpr uint64_t kSurvivor = uint64_t{1} << 32;
    if (a >= before.opCount())
      return kSurvivor;
    uint64_t size = before.sizeOf(a);
    if (linkOf(a).replaced)
      return size > 1 ? kSurvivor : 1;
    return kSurvivor + 2 * size + (before.operands(a).empty() ? 0 : 1);
  }

  void keepOrder(llvm::ArrayRef<Node> left, llvm::ArrayRef<Node> right) {
    for (auto [place, node] : llvm::enumerate(right))
      places[node] = place;
    pairs.clear();
    weights.clear();
    for (auto [place, node] : llvm::enumerate(left)) {
      if (before.isLinked(node) && places[before.partner[node]] != kNone) {
        pairs.push_back({static_cast<uint32_t>(place), places[before.partner[node]]});
        weights.push_back(weightOf(node));
      }
    }
    for (Pair pair : heaviestChain(pairs, weights))
      linkOf(left[pair.before]).moved = false;
    for (Node node : right)
      places[node] = kNone;
  }

  static void mirror(llvm::ArrayRef<Link> from, std::vector<Link> &to) {
    for (auto [index, link] : llvm::enumerate(from)) {
      if (link.partner != kNone) {
        to[link.partner] = link;
        to[link.partner].partner = index;
      }
    }
  }

  const Pairing &pairing;
  const OpIndex &before;
  const OpIndex &after;
  Meanings meanings;
  bool compareLocations;
  Matching matching;
  /// By node of the after side: its place in the region at hand.
  std::vector<uint32_t> places;
  std::vector<Pair> pairs;
  std::vector<uint64_t> weights;
};

} // namespace

Matching judge(const Pairing &pairing, bool compareLocations) {
  return Judge(pairing, compareLocations).run();
}

} // namespace passlens::diff
