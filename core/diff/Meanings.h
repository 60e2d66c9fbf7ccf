#pragma once

#include "core/diff/Pairing.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace passlens::diff {

/// Numbers one side's operands densely. A first result, as most are, has the number of its op.
class OperandNumbers {
public:
  explicit OperandNumbers(const OpIndex &side) : opCount(side.opCount()) {}

  uint32_t add(Operand operand) {
    if (operand.position == 0)
      return operand.owner;
    auto [entry, isNew] = numbers.try_emplace(operand.key(), opCount + others.size());
    if (isNew)
      others.push_back(operand);
    return entry->second;
  }
  /// kNone if it was not added.
  uint32_t find(Operand operand) const {
    return operand.position == 0 ? operand.owner : numbers.lookup_or(operand.key(), ir::kNone);
  }
  Operand operandOf(uint32_t number) const {
    return number < opCount ? Operand{number, 0} : others[number - opCount];
  }
  size_t size() const { return opCount + others.size(); }

private:
  uint32_t opCount;
  llvm::DenseMap<uint64_t, uint32_t> numbers;
  std::vector<Operand> others;
};

/// Which value of one side is which of the other, once the ops are linked.
///
/// A value is itself for as long as its definition survives. One that is gone can be succeeded by
/// one that is new: the diff shows both definitions, so their users need not be shown too.
class Meanings {
public:
  explicit Meanings(const Pairing &pairing);

  /// The operand of the before side that one of the after side stands for.
  std::optional<Operand> originOf(Operand w) const {
    if (survivesAfter(w))
      return Operand{w.owner == ir::kNone ? ir::kNone : pairing.after.partner[w.owner], w.position};
    uint32_t number = afterNumbers.find(w);
    if (number >= predecessors.size() || predecessors[number] == ir::kNone)
      return std::nullopt;
    return beforeNumbers.operandOf(predecessors[number]);
  }
  /// Whether an op that used `v` and now uses `w` is unchanged in that operand.
  bool areEqual(Operand v, Operand w) const;

private:
  /// What of a node's results, arguments and label is still the same.
  enum Kept : uint8_t { Label = 1, Results = 2, Arguments = 4, SomeArguments = 8 };

  bool survives(Operand v) const {
    if (v.owner == ir::kNone)
      return true;
    uint8_t flags = kept[v.owner];
    if (!v.isArgument())
      return (flags & (v.isResult() ? Results : Label)) != 0;
    return (flags & Arguments) != 0 || ((flags & SomeArguments) != 0 && !retyped.contains(v.key()));
  }
  bool survivesAfter(Operand w) const {
    return w.owner == ir::kNone || (pairing.after.isLinked(w.owner) &&
                                    survives({pairing.after.partner[w.owner], w.position}));
  }
  bool findChangedDefinitions();
  void findSuccessors();
  void findCallArguments(const OpIndex &side);
  bool areEqualConstants(Operand v, Operand w) const;

  const Pairing &pairing;
  /// By node of the before side.
  std::vector<uint8_t> kept;
  /// The keys of arguments of the before side whose type has changed.
  llvm::DenseSet<uint64_t> retyped;
  OperandNumbers beforeNumbers, afterNumbers;
  /// By the number of a new operand: that of the old one, or kNone.
  std::vector<uint32_t> predecessors;
  /// Keys of a before and an after operand, of which one is the argument of an inlined or outlined
  /// function, and the other is passed for it.
  llvm::DenseSet<std::pair<uint64_t, uint64_t>> passed;
};

} // namespace passlens::diff
