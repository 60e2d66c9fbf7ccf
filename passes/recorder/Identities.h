#pragma once

#include "passes/recorder/LocationTags.h"
#include "passes/recorder/OpList.h"

#include "mlir/IR/OperationSupport.h"

namespace passlens::recorder {

/// Follows ops from step to step. Between steps, each op has a tag of its own as its location.
class Identities {
public:
  using Merges = std::vector<std::pair<OpId, OpId>>;

  explicit Identities(mlir::MLIRContext *context) : tags(context) {}

  /// To be called after each step: sets the ids, and tags the new ops. Gives `StepInfo::merges`.
  Merges update(llvm::MutableArrayRef<ListedOp> ops);

  OpId originOf(OpId id) const { return record(id).origin; }
  /// The location that the op would have in a plain run.
  mlir::Location locationOf(OpId id) const { return record(id).plain; }

  LocationTags tags;

private:
  struct Record {
    /// An address is no identity, since the next op may get it. It only settles ties.
    mlir::Operation *address;
    mlir::OperationName name;
    uint64_t shape;
    mlir::Location tag, plain;
    OpId origin;
    /// The last step in which it stood.
    unsigned step;
  };

  struct Stranger {
    ListedOp *listed;
    LocationTags::Resolved location;
  };

  const Record &record(OpId id) const { return records[id - 1]; }
  Record &record(OpId id) { return records[id - 1]; }
  bool claim(OpId id, ListedOp &listed);
  void claimByAddress(llvm::ArrayRef<Stranger> strangers);
  void settle(const Stranger &stranger, Merges &merges);

  std::vector<Record> records;
  std::vector<OpId> previousIds;
  unsigned step = 0;
};

} // namespace passlens::recorder
