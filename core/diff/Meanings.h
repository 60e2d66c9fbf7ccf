#pragma once

#include "core/diff/Pairing.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace passlens::diff {

/// Which value of one side is which of the other, once the ops are linked.
///
/// A value is itself for as long as its definition survives. One that is gone can be succeeded by
/// one that is new: the diff shows both definitions, so their users need not be shown too.
class Meanings {
public:
  explicit Meanings(const Pairing &pairing);

  /// The operand of the before side that one of the after side stands for.
  std::optional<Operand> originOf(Operand w) const;
  /// Whether an op that used `v` and now uses `w` is unchanged in that operand.
  bool areEqual(Operand v, Operand w) const;

private:
  bool survives(const OpIndex &side, Operand operand) const;
  void findChangedDefinitions();
  void findSuccessors();
  void findCallArguments(const OpIndex &side);
  bool areEqualConstants(Operand v, Operand w) const;

  const Pairing &pairing;
  /// By node of the before side: whether its results, or its arguments, are no longer the same
  /// list.
  std::vector<bool> changedResults;
  std::vector<bool> changedArguments;
  /// The keys of arguments of the before side whose type has changed.
  llvm::DenseSet<uint64_t> retyped;
  /// By the key of a new operand.
  llvm::DenseMap<uint64_t, Operand> predecessors;
  /// Keys of a before and an after operand, of which one is the argument of an inlined or outlined
  /// function, and the other is passed for it.
  llvm::DenseSet<std::pair<uint64_t, uint64_t>> passed;
};

} // namespace passlens::diff
