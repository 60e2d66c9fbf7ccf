// One side of a matching: a document's def-use graph in compact tables, and its links so far.
#pragma once

#include "core/diff/HashFilter.h"
#include "core/ir/Document.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::diff {

/// An OpId, or a BlockId plus the number of ops.
using Node = uint32_t;

/// A value or a successor, by what defines it rather than by its name.
struct Operand {
  static constexpr uint32_t kArgument = 1U << 31;
  static constexpr uint32_t kLabel = 1U << 30;
  static constexpr uint32_t kIndexMask = kLabel - 1;

  /// kNone for a name that is not defined, whose `position` is then a hash of the name.
  Node owner = ir::kNone;
  /// The index of a result; or kArgument and that of an argument; or kLabel.
  uint32_t position = 0;

  bool isArgument() const { return (position & kArgument) != 0; }
  bool isResult() const { return owner != ir::kNone && position <= kIndexMask; }
  uint64_t key() const { return uint64_t{owner} << 32 | position; }
  bool operator==(const Operand &) const = default;
};

inline bool isOperand(const ir::Ref &ref) {
  return ref.kind == ir::RefKind::ValueUse || ref.kind == ir::RefKind::Successor;
}

class OpIndex {
public:
  enum Trait : uint8_t {
    Regions = 1,
    Symbol = 2,
    Results = 4,
    Last = 8,
    SharedText = 16,
    SharedName = 32,
  };

  explicit OpIndex(const ir::Document &document);

  /// Notes which of its ops have a text, or a name, that the other side has too.
  void meet(const OpIndex &other);

  uint32_t opCount() const { return count; }
  const ir::Op &op(ir::OpId id) const { return document.ops[id]; }
  Node nodeOfBlock(ir::BlockId block) const { return opCount() + block; }
  llvm::ArrayRef<Operand> operands(ir::OpId op) const {
    return {allOperands.data() + operandStarts[op], allOperands.data() + operandStarts[op + 1]};
  }
  /// Where each of its operands stands in the text.
  const ir::RefId *operandRefs(ir::OpId op) const {
    return allOperandRefs.data() + operandStarts[op];
  }
  /// The names that an op defines, or a block's label.
  ir::Chain<ir::Ref> refsOf(Node node) const {
    return node < opCount() ? document.refsOf(node) : document.refsOfLabel(node - opCount());
  }
  bool hasRegions(ir::OpId id) const { return (traits[id] & Regions) != 0; }
  bool hasSymbol(ir::OpId id) const { return (traits[id] & Symbol) != 0; }
  bool hasResults(ir::OpId id) const { return (traits[id] & Results) != 0; }
  bool isLast(ir::OpId id) const { return (traits[id] & Last) != 0; }
  /// An op without this can be left out of every search for equal text.
  bool hasTextOnOtherSide(ir::OpId id) const { return (traits[id] & SharedText) != 0; }
  /// Whether some op without a partner has the trait.
  bool hasFree(Trait trait) const;
  bool hasFree(Trait trait, llvm::ArrayRef<ir::OpId> ops) const {
    return llvm::any_of(ops,
                        [&](ir::OpId id) { return (traits[id] & trait) != 0 && !isLinked(id); });
  }
  ir::OpId parentOf(ir::OpId id) const { return places[id].parent; }
  ir::BlockId blockOf(ir::OpId id) const { return places[id].block; }
  /// The number of ops in it, with itself.
  uint32_t sizeOf(ir::OpId id) const { return places[id].size; }
  bool isLinked(Node node) const { return partner[node] != ir::kNone; }
  /// A hash of its text and that of its producers and users. Few matchings need any.
  uint64_t contextOf(ir::OpId id) const {
    if (contexts.empty())
      hashContexts();
    return contexts[id];
  }
  /// Those directly in a block, and in a region.
  void appendOps(ir::BlockId block, std::vector<ir::OpId> &ops) const;
  void collectOps(ir::RegionId region, std::vector<ir::OpId> &ops) const;

  const ir::Document &document;
  /// By node: the node on the other side, or kNone.
  std::vector<Node> partner;
  /// By node: a hash of its own text.
  std::vector<uint64_t> fingerprint;
  /// By op: a hash of its name.
  std::vector<uint32_t> name;
  /// By op: a hash of its text and that of the ops in it.
  std::vector<uint64_t> shape;
  /// By op: a hash of its shape and of all that it is computed from. Common subexpressions share
  /// it.
  std::vector<uint64_t> lineage;
  /// The ops that have regions.
  std::vector<ir::OpId> containers;

private:
  /// What the rounds over all ops read. An ir::Op is too large for those to stay in the cache.
  struct Place {
    ir::OpId parent;
    ir::BlockId block;
    uint32_t size;
  };

  template <typename Visit>
  void forEachSibling(ir::OpId first, ir::OpId end, Visit visit) const {
    // Without a branch, each step would wait for the size of the op before.
    for (ir::OpId id = first; id < end; ++id) {
      visit(id);
      if (hasRegions(id)) [[unlikely]]
        id += sizeOf(id) - 1;
    }
  }
  void hashLineages();
  void hashContexts() const;

  uint32_t count;
  std::vector<uint8_t> traits;
  HashFilter texts, names;
  mutable std::vector<uint64_t> contexts;
  std::vector<Place> places;
  std::vector<uint32_t> operandStarts;
  std::vector<Operand> allOperands;
  std::vector<ir::RefId> allOperandRefs;
};

} // namespace passlens::diff
