#include "core/diff/Distincts.h"
#include "core/diff/Meanings.h"
#include "core/diff/Sequence.h"
#include "core/diff/SideBySide.h"
#include "core/diff/Stages.h"
#include "core/ir/Fingerprint.h"

namespace passlens::diff {
namespace {

using ir::kNone;
using ir::OpId;

uint32_t shorten(uint64_t key) { return key * 0x9E3779B97F4A7C15 >> 32; }

class Judge {
public:
  Judge(const Pairing &pairing, bool compareLocations)
      : pairing(pairing), before(pairing.before), after(pairing.after),
        compareLocations(compareLocations), distincts(pairing, compareLocations) {}

  Matching run() {
    sideBySide(
        before.opCount(),
        [&] {
          describeBefore();
          findStayers();
        },
        [&] { compareOps(); });
    for (OpId a = 0; a < before.opCount(); ++a)
      mirror(matching.before.ops[a], matching.after.ops);
    for (const Link &link : matching.before.blocks)
      if (link.partner != kNone)
        (matching.after.blocks[link.partner] = link).partner =
            &link - matching.before.blocks.data();
    return std::move(matching);
  }

private:
  /// One thread has found whether an op moved, and the other whether it was modified.
  static void mirror(Link &link, std::vector<Link> &partners) {
    if (link.partner == kNone)
      return;
    link.modified = partners[link.partner].modified;
    partners[link.partner].moved = link.moved;
  }

  static void sizeTables(const OpIndex &side, Links &links) {
    links.ops.resize(side.opCount());
    links.blocks.resize(side.document.blocks.size());
    links.meanings.resize(side.document.refs.size());
  }

  bool sameText(Node a, Node b) const { return pairing.sameText(a, b) && !distincts.differ(a, b); }

  bool isReplaced(OpId a, OpId b) const {
    return !pairing.sameText(a, b) && !pairing.sameName(a, b);
  }

  void describeBefore() {
    Links &links = matching.before;
    sizeTables(before, links);
    for (OpId a = 0; a < before.opCount(); ++a) {
      if (OpId b = before.partner[a]; b != kNone)
        links.ops[a] = {.partner = b, .replaced = isReplaced(a, b), .moved = true};
      const ir::RefId *ref = before.operandRefs(a);
      for (Operand v : before.operands(a))
        links.meanings[*ref++] = shorten(v.key());
    }
    for (ir::BlockId block = 0; block < links.blocks.size(); ++block)
      compareLabel(block);
  }

  void compareOps() {
    sizeTables(after, matching.after);
    Meanings meanings(pairing);
    for (OpId b = 0; b < after.opCount(); ++b)
      compareOp(b, meanings);
  }

  void compareOp(OpId b, const Meanings &meanings) {
    OpId a = after.partner[b];
    bool survives = a != kNone && !isReplaced(a, b);
    auto right = after.operands(b);
    const Operand *left =
        survives && before.operands(a).size() == right.size() ? before.operands(a).data() : nullptr;
    bool rewired = false;
    const ir::RefId *ref = after.operandRefs(b);
    for (Operand w : right) {
      std::optional<Operand> origin = meanings.originOf(w);
      uint64_t meaning = origin ? origin->key() : ir::mixHash(0, w.key());
      if (left) {
        Operand v = *left++;
        if (origin == v || meanings.areEqual(v, w))
          meaning = v.key();
        else
          rewired = true;
      }
      matching.after.meanings[*ref++] = shorten(meaning);
    }
    if (a == kNone)
      return;
    bool modified =
        survives &&
        (rewired || !sameText(a, b) || before.operands(a).size() != right.size() ||
         (compareLocations && before.op(a).locationFingerprint != after.op(b).locationFingerprint));
    matching.after.ops[b] = {.partner = a, .replaced = !survives, .modified = modified};
  }

  void compareLabel(ir::BlockId block) {
    Node a = before.nodeOfBlock(block);
    Node b = before.partner[a];
    if (b == kNone)
      return;
    ir::BlockId partner = b - after.opCount();
    matching.before.blocks[block] = {
        .partner = partner,
        .modified = !sameText(a, b) ||
                    (compareLocations && before.document.blocks[block].locationFingerprint !=
                                             after.document.blocks[partner].locationFingerprint),
        .moved = true};
  }

  /// Clears `moved` on all that keeps its region and its order there. Labels count as members of
  /// the region, so that splitting a block does not move the ops after the cut.
  void findStayers() {
    places.assign(after.partner.size(), kNone);
    keepOrder(llvm::to_vector(before.document.topLevelOps()),
              llvm::to_vector(after.document.topLevelOps()));
    std::vector<Node> left;
    std::vector<Node> right;
    for (OpId op : before.containers) {
      if (!before.isLinked(op))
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
    pairs.reserve(left.size());
    for (auto [place, node] : llvm::enumerate(left))
      if (before.isLinked(node) && places[before.partner[node]] != kNone)
        pairs.emplace_back(place, places[before.partner[node]]);
    if (!rise(pairs)) {
      std::vector<uint64_t> weights;
      weights.reserve(pairs.size());
      for (Pair pair : pairs)
        weights.push_back(weightOf(left[pair.before]));
      pairs = heaviestChain(std::move(pairs), weights);
    }
    for (Pair pair : pairs)
      linkOf(left[pair.before]).moved = false;
    for (Node node : right)
      places[node] = kNone;
  }

  const Pairing &pairing;
  const OpIndex &before;
  const OpIndex &after;
  bool compareLocations;
  Distincts distincts;
  Matching matching;
  /// By node of the after side: its place in the region at hand.
  std::vector<uint32_t> places;
  std::vector<Pair> pairs;
};

} // namespace

Matching judge(const Pairing &pairing, bool compareLocations) {
  return Judge(pairing, compareLocations).run();
}

} // namespace passlens::diff
