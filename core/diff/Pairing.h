// A matching while it is being built.
#pragma once

#include "core/diff/OpIndex.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace passlens::diff {

using OpList = llvm::ArrayRef<ir::OpId>;

/// What the links so far say about two operands.
enum class Relation : uint8_t { Same, Open, Different };

/// How many of two ops' operands stand in each relation.
struct Evidence {
  uint32_t same = 0;
  uint32_t open = 0;
  uint32_t different = 0;
};

class Pairing {
public:
  Pairing(OpIndex before, OpIndex after) : before(std::move(before)), after(std::move(after)) {}

  void link(Node a, Node b) {
    before.partner[a] = b;
    after.partner[b] = a;
    linkedOps += a < before.opCount() ? 1 : 0;
  }
  void unlink(Node a) {
    after.partner[std::exchange(before.partner[a], ir::kNone)] = ir::kNone;
    linkedOps -= a < before.opCount() ? 1 : 0;
  }
  bool areFree(Node a, Node b) const { return !before.isLinked(a) && !after.isLinked(b); }
  /// Whether both sides still have ops without a partner.
  bool hasFreeOps() const { return linkedOps < std::min(before.opCount(), after.opCount()); }
  /// Whether both have such ops with a trait.
  bool haveFree(OpIndex::Trait trait) const {
    return hasFreeOps() && before.hasFree(trait) && after.hasFree(trait);
  }
  bool haveFree(OpIndex::Trait trait, OpList left, OpList right) const {
    return before.hasFree(trait, left) && after.hasFree(trait, right);
  }

  bool sameText(Node a, Node b) const { return before.fingerprint[a] == after.fingerprint[b]; }
  bool sameName(ir::OpId a, ir::OpId b) const { return before.name[a] == after.name[b]; }
  /// Whether their parents are partners, or both are at the top level.
  bool sameParent(ir::OpId a, ir::OpId b) const;
  Relation relate(Operand v, Operand w) const {
    bool same = v.owner != ir::kNone && before.partner[v.owner] == w.owner && w.owner != ir::kNone;
    return same && v.position == w.position ? Relation::Same : relateOthers(v, w);
  }
  Evidence weigh(ir::OpId a, ir::OpId b) const;

  /// The regions that stand for each other in two linked ops.
  void forEachRegionPair(ir::OpId a,
                         llvm::function_ref<void(ir::RegionId, ir::RegionId)> visit) const;

  OpIndex before;
  OpIndex after;

private:
  Relation relateOthers(Operand v, Operand w) const;
  bool areCopies(Operand v, Operand w) const;

  uint32_t linkedOps = 0;
};

} // namespace passlens::diff
