// Most steps leave a given op alone, and its identity and those of its inputs show that at once.
// All else is for the diff to judge.

#include "core/history/Edits.h"

#include "core/diff/OpIndex.h"

namespace passlens::history {
namespace {

using ir::kNone;

class Witness {
public:
  Witness(const Excerpt &given, const Excerpt &result, llvm::ArrayRef<Link> links)
      : given(given), result(result), before(given.document()), after(result.document()),
        links(links) {}

  bool showsNoEdit(ir::OpId a) const {
    ir::OpId b = partnerOf(a);
    if (b == kNone || before.hasDistincts ||
        before.ops[a].fingerprint != after.ops[b].fingerprint ||
        !isSameBlock(before.ops[a].block, after.ops[b].block) || !keepsOrder())
      return false;
    if (labelsOf(before, a) != labelsOf(after, b))
      return false;
    auto left = operandsOf(before, a), right = operandsOf(after, b);
    return std::ranges::equal(left, right,
                              [&](const ir::Ref *v, const ir::Ref *w) { return isSame(*v, *w); });
  }

private:
  static llvm::SmallVector<const ir::Ref *> operandsOf(const ir::Document &document, ir::OpId op) {
    llvm::SmallVector<const ir::Ref *> operands;
    for (ir::RefId id : document.refsOf(op))
      if (diff::isOperand(document.refs[id]))
        operands.push_back(&document.refs[id]);
    return operands;
  }

  static llvm::SmallVector<uint64_t> labelsOf(const ir::Document &document, ir::OpId op) {
    llvm::SmallVector<uint64_t> labels;
    for (ir::RegionId region : document.regionsOf(op))
      for (ir::BlockId block : document.blocksOf(region))
        labels.push_back(document.blocks[block].fingerprint);
    return labels;
  }

  ir::OpId partnerOf(ir::OpId op) const {
    if (op == kNone)
      return kNone;
    const Link *link = llvm::find_if(links, [line = given.lineOf(op)](const Link &link) {
      return link.before == line && link.relation == Relation::Same;
    });
    return link == links.end() ? kNone : result.opAt(link->after);
  }

  bool keepsOrder() const {
    uint32_t last = 0;
    return llvm::all_of(links, [&](const Link &link) {
      return link.relation != Relation::Same || std::exchange(last, link.before) <= link.before;
    });
  }

  /// Blocks have no identity, but the entry of a region goes with its op.
  bool isSameBlock(ir::BlockId a, ir::BlockId b) const {
    if (a == kNone || b == kNone)
      return a == b;
    auto regionNumber = [](const ir::Document &document, ir::BlockId block) {
      uint32_t number = 0;
      for (ir::RegionId region : document.regionsOf(document.parentOf(block))) {
        if (document.regions[region].firstBlock == block)
          return number;
        ++number;
      }
      return kNone;
    };
    uint32_t number = regionNumber(before, a);
    return number != kNone && number == regionNumber(after, b) &&
           partnerOf(before.parentOf(a)) == after.parentOf(b);
  }

  bool isSame(const ir::Ref &v, const ir::Ref &w) const {
    if (v.kind != ir::RefKind::ValueUse || w.kind != v.kind || v.target == kNone ||
        w.target == kNone)
      return false;
    const ir::Value &old = before.values[v.target], &now = after.values[w.target];
    if (old.kind != now.kind || old.position + v.element != now.position + w.element)
      return false;
    const ir::Ref &left = before.refs[old.definition], &right = after.refs[now.definition];
    return old.kind == ir::ValueKind::BlockArgument ? isSameBlock(left.block, right.block)
                                                    : partnerOf(left.op) == right.op;
  }

  const Excerpt &given, &result;
  const ir::Document &before, &after;
  llvm::ArrayRef<Link> links;
};

} // namespace

Edit findEdit(const Excerpt &before, const Excerpt &after, llvm::ArrayRef<Link> links,
              uint32_t line) {
  // The witness searches the links for each operand.
  constexpr size_t kLongestOp = 1000;
  ir::OpId op = before.opAt(line);
  if (op == kNone || (before.document().line(before.ownLine(line)).size() < kLongestOp &&
                      Witness(before, after, links).showsNoEdit(op)))
    return {};
  diff::MatchOptions options;
  for (const Link &link : links)
    if (uint32_t left = before.ownLine(link.before), right = after.ownLine(link.after);
        link.relation == Relation::Same && left != kNone && right != kNone) {
      options.beforeIdentities.push_back({left, left + 1});
      options.afterIdentities.push_back({right, left + 1});
    }
  return editOf(before.document(), diff::matchOps(before.document(), after.document(), options),
                op);
}

} // namespace passlens::history
