#include "core/diff/Matching.h"

#include "core/diff/Align.h"
#include "core/diff/SideBySide.h"
#include "core/diff/Stages.h"
#include "core/ir/Fingerprint.h"

namespace passlens::diff {
namespace {

using ir::kNone;
using ir::OpId;

/// The recorder's tags, by op.
class Tags {
public:
  Tags(Pairing &pairing, const MatchOptions &options) : pairing(pairing) {
    sideBySide(
        options.beforeIdentities.size(),
        [&] { before = byOp(pairing.before, options.beforeIdentities); },
        [&] { after = byOp(pairing.after, options.afterIdentities); });
  }

  /// Links the ops that are alone with their tag and their `detail`.
  void link(Key detail) {
    if (before.empty() || after.empty() || !pairing.hasFreeOps())
      return;
    linkUnique(pairing, freeOps(pairing.before), freeOps(pairing.after),
               [&](const OpIndex &side, OpId op) {
                 uint64_t tag = (&side == &pairing.before ? before : after)[op];
                 return tag == 0 ? 0 : ir::mixHash(tag, detail(side, op));
               });
  }

  void markExact(Matching &matching) const {
    if (after.empty())
      return;
    for (OpId a = 0; a < before.size(); ++a) {
      Link &link = matching.before.ops[a];
      if (link.partner != kNone && before[a] != 0 && before[a] == after[link.partner])
        link.exact = matching.after.ops[link.partner].exact = true;
    }
  }

private:
  static std::vector<OpId> freeOps(const OpIndex &side) {
    std::vector<OpId> ops;
    ops.reserve(side.opCount());
    for (OpId op = 0; op < side.opCount(); ++op)
      if (!side.isLinked(op))
        ops.push_back(op);
    return ops;
  }

  static std::vector<uint64_t> byOp(const OpIndex &side, llvm::ArrayRef<Identity> identities) {
    if (identities.empty())
      return {};
    std::vector<uint64_t> byLine(side.document.lineCount());
    for (Identity identity : identities)
      if (identity.line < byLine.size())
        byLine[identity.line] = ir::mixHash(0, identity.tag);
    // A line's tag goes to the first op on it.
    std::vector<uint64_t> tags(side.opCount());
    for (OpId op = 0; op < side.opCount(); ++op)
      tags[op] = std::exchange(byLine[side.op(op).firstLine], 0);
    return tags;
  }

  Pairing &pairing;
  std::vector<uint64_t> before;
  std::vector<uint64_t> after;
};

Pairing indexBoth(const ir::Document &before, const ir::Document &after) {
  std::unique_ptr<OpIndex> left, right;
  sideBySide(
      before.ops.size(), [&] { left = std::make_unique<OpIndex>(before); },
      [&] { right = std::make_unique<OpIndex>(after); });
  sideBySide(before.ops.size(), [&] { left->meet(*right); }, [&] { right->meet(*left); });
  return {std::move(*left), std::move(*right)};
}

} // namespace

Matching matchOps(const ir::Document &before, const ir::Document &after,
                  const MatchOptions &options) {
  Pairing pairing = indexBoth(before, after);
  Tags tags(pairing, options);
  Descent descent(pairing);

  // The surest evidence comes first. Each stage can link ops whose regions are still to be aligned.
  tags.link(nameKey);
  descent.alignTopLevel();
  descent.descend();
  linkBlocks(pairing);
  if (pairing.haveFree(OpIndex::SharedText))
    followOperands(pairing, [&](OpId a, OpId b) { return pairing.sameText(a, b); });
  linkMovedContainers(pairing);
  descent.descend();
  linkMoved(pairing);
  linkContainers(pairing);
  descent.descend();
  preferKeptUses(pairing);
  linkModified(pairing);
  descent.descend();
  tags.link([](const OpIndex &side, OpId op) -> uint64_t { return side.hasRegions(op) ? 1 : 0; });
  linkReplaced(pairing);
  descent.descend();
  linkBlocks(pairing);

  Matching matching = judge(pairing, options.compareLocations);
  tags.markExact(matching);
  return matching;
}

} // namespace passlens::diff
