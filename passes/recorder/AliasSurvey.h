// MLIR finds the aliases of a module by printing all of it to nowhere first. This tells from the
// attributes and types alone which top-level ops need that.
#pragma once

#include "passes/recorder/OpList.h"

#include "mlir/IR/OpImplementation.h"

namespace passlens::recorder {

/// What a top-level op has to do with the aliases and resources of its module.
enum class AliasUse : uint8_t {
  None,
  /// It has only those that earlier ops have too.
  Repeats,
  /// It may add some, or depend on the numbering of all that is printed before it.
  Introduces,
};

class AliasSurvey {
public:
  /// For each part of `list`.
  std::vector<AliasUse> survey(const OpList &list);

private:
  /// The attributes and types that get an alias or a number, within an op, attribute or type.
  using Named = llvm::SmallVector<const void *, 0>;

  Named findNamed(mlir::Operation *op);
  template <typename Element>
  const Named &findNamedIn(Element element);
  template <typename Interface, typename Element>
  bool hasAlias(Element element) const;

  std::optional<mlir::DialectInterfaceCollection<mlir::OpAsmDialectInterface>> dialects;
  size_t dialectCount = 0;
  llvm::DenseMap<const void *, Named> byElement;
  llvm::DenseMap<uint64_t, Named> byShape;
};

} // namespace passlens::recorder
