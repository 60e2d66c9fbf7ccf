// One side of a matching: a document's def-use graph in compact tables, and its links so far.
#pragma once

#include "core/ir/Document.h"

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
  static Operand fromKey(uint64_t key) {
    return {static_cast<Node>(key >> 32), static_cast<uint32_t>(key)};
  }
  bool operator==(const Operand &) const = default;
};

inline bool isOperand(const ir::Ref &ref) {
  return ref.kind == ir::RefKind::ValueUse || ref.kind == ir::RefKind::Successor;
}

class OpIndex {
public:
  explicit OpIndex(const ir::Document &document);

  uint32_t opCount() const { return document.ops.size(); }
  const ir::Op &op(ir::OpId id) const { return document.ops[id]; }
  Node nodeOfBlock(ir::BlockId block) const { return opCount() + block; }
  llvm::ArrayRef<Operand> operands(ir::OpId op) const {
    return {allOperands.data() + operandStarts[op], allOperands.data() + operandStarts[op + 1]};
  }
  /// Where each of its operands stands in the text.
  llvm::ArrayRef<ir::RefId> operandRefs(ir::OpId op) const {
    return llvm::ArrayRef(allOperandRefs).slice(operandStarts[op], operands(op).size());
  }
  /// The names that an op defines, or a block's label.
  ir::Chain<ir::Ref> refsOf(Node node) const {
    return node < opCount() ? document.refsOf(node) : document.refsOfLabel(node - opCount());
  }
  bool hasRegions(ir::OpId id) const { return places[id].hasRegions; }
  bool hasSymbol(ir::OpId id) const { return places[id].hasSymbol; }
  bool hasResults(ir::OpId id) const { return places[id].hasResults; }
  bool isLast(ir::OpId id) const { return places[id].isLast; }
  ir::OpId parentOf(ir::OpId id) const { return places[id].parent; }
  ir::BlockId blockOf(ir::OpId id) const { return places[id].block; }
  /// The number of ops in it, with itself.
  uint32_t sizeOf(ir::OpId id) const { return places[id].size; }
  bool isLinked(Node node) const { return partner[node] != ir::kNone; }
  /// Those directly in a block, and in a region.
  void appendOps(ir::BlockId block, std::vector<ir::OpId> &ops) const;
  void collectOps(ir::RegionId region, std::vector<ir::OpId> &ops) const;

  const ir::Document &document;
  /// By node: the node on the other side, or kNone.
  std::vector<Node> partner;
  /// By node: a hash of its own text.
  std::vector<uint64_t> fingerprint;
  /// By op: a hash of its name.
  std::vector<uint64_t> name;
  /// By op: a hash of its text and that of the ops in it.
  std::vector<uint64_t> shape;
  /// By op: a hash of its shape and of all that it is computed from. Common subexpressions share
  /// it.
  std::vector<uint64_t> lineage;
  /// By op: a hash of its text and that of its producers and users.
  std::vector<uint64_t> context;
  /// By op: the nearest symbol around it, or kNone.
  std::vector<ir::OpId> scope;

private:
  /// What the rounds over all ops read. An ir::Op is too large for those to stay in the cache.
  struct Place {
    ir::OpId parent;
    ir::BlockId block;
    uint32_t size;
    bool hasRegions, hasSymbol, hasResults, isLast;
  };

  Operand operandOf(const ir::Ref &ref) const;
  void hashNeighbourhoods();

  std::vector<Place> places;
  std::vector<uint32_t> operandStarts;
  std::vector<Operand> allOperands;
  std::vector<ir::RefId> allOperandRefs;
};

} // namespace passlens::diff
