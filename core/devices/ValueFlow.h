// How values pass unchanged through branches, regions, calls, selects and globals.
#pragma once

#include "core/ir/Document.h"

#include "llvm/ADT/DenseMap.h"

namespace passlens::devices {

enum class Access : uint8_t { None, Load, Store };

/// The op's name; but for a call that a `hal` op was lowered to, the name of that op.
llvm::StringRef meaningOf(const ir::Document &document, ir::OpId op);
bool isGlobal(const ir::Document &document, ir::OpId op);
/// What an op does to a global.
Access accessOf(const ir::Document &document, ir::OpId op);
/// Whether an op only passes values on, and does no work of its own.
bool onlyForwards(const ir::Document &document, ir::OpId op);

/// Whether an op's own text names a tensor or a resource. Buffers and memrefs do not count.
bool mentionsTensors(const ir::Document &document, ir::OpId op);
/// Whether an op works on tensors with a body that is a part of it, rather than host code.
bool hasKernelBody(const ir::Document &document, ir::OpId op);
/// The uses in an op's own text and then, if it has a kernel body, those of outer values in it.
llvm::SmallVector<const ir::Ref *, 4> inputsOf(const ir::Document &document, ir::OpId op);

/// A graph whose points are the ops (by OpId; a global's stands for its contents) and the values.
class ValueFlow {
public:
  using Point = uint32_t;
  using Points = llvm::SmallVector<Point, 4>;

  /// Only `hostOps` pass values on.
  ValueFlow(const ir::Document &document, llvm::ArrayRef<ir::OpId> hostOps);

  uint32_t size() const { return lines.size(); }
  uint32_t lineOf(Point point) const { return lines[point]; }
  /// Those of `inputsOf`; kNone for a name that is not defined.
  Points operands(ir::OpId op) const;
  Points results(ir::OpId op) const;
  /// The operand that its result overwrites, or kNone.
  Point tiedOperand(ir::OpId op) const;
  /// The first of the values that a name stands for, or kNone.
  Point pointOfValue(ir::ValueId value) const { return pointOf({.target = value}); }
  /// Those of a function, or of an op's first region.
  Points arguments(ir::OpId op) const;

  /// From where to where.
  std::vector<std::pair<Point, Point>> forwards;

private:
  Point pointOf(const ir::Ref &use) const;
  Points defined(ir::Chain<ir::Ref> refs, bool isResult) const;
  void forward(llvm::ArrayRef<Point> from, llvm::ArrayRef<Point> to);
  void addNamedOperands(ir::OpId op);
  void addTerminator(ir::OpId op);

  const ir::Document &document;
  std::vector<uint32_t> lines;
  /// By ValueId, and then the end.
  std::vector<Point> firstPoints;
  /// By function: the points of its results.
  llvm::DenseMap<ir::OpId, Points> returned;
};

} // namespace passlens::devices
