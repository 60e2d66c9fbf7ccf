#include "passes/codegen/Dependence.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace passlens::codegen {

using Stride = std::optional<int64_t>;

static Stride sum(Stride lhs, Stride rhs) { return lhs && rhs ? Stride(*lhs + *rhs) : Stride(); }

static Stride scaled(Stride stride, Stride factor) {
  return stride && factor ? Stride(*stride * *factor) : Stride();
}

Dependence::Dependence(Value iv) {
  strides[iv] = 1;
  Block *body = iv.getParentBlock();
  if (auto loop = dyn_cast<scf::ForOp>(body->getParentOp()))
    for (Value carried : loop.getRegionIterArgs())
      strides[carried] = std::nullopt;
  visit(*body);
}

bool Dependence::visit(Block &block) {
  bool anyVaries = false;
  for (Operation &op : block)
    anyVaries |= visit(&op);
  return anyVaries;
}

bool Dependence::visit(Operation *op) {
  auto changes = [&](Value value) { return varies(value); };
  auto visitRegions = [&] {
    bool anyVaries = false;
    for (Region &region : op->getRegions())
      for (Block &block : region)
        anyVaries |= visit(block);
    return anyVaries;
  };
  if (!visitRegions() && llvm::none_of(op->getOperands(), changes))
    return false;

  varyingOps.insert(op);
  for (Value result : op->getResults())
    if (Stride step = resultStride(op); step != 0)
      strides[result] = step;

  // What changes inside a region can come back through its arguments, except a fixed loop's index.
  size_t fixedIndices = 0;
  if (auto loop = dyn_cast<scf::ForOp>(op))
    fixedIndices =
        llvm::none_of(op->getOperands().take_front(loop.getNumControlOperands()), changes);
  else if (auto loop = dyn_cast<scf::ParallelOp>(op);
           loop && llvm::none_of(op->getOperands(), changes))
    fixedIndices = loop.getNumLoops();
  bool foundMore = false;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Value argument : block.getArguments().drop_front(fixedIndices))
        foundMore |= strides.try_emplace(argument, std::nullopt).second;
  if (foundMore)
    visitRegions();
  return true;
}

Stride Dependence::stride(Value value) const {
  auto found = strides.find(value);
  return found == strides.end() ? 0 : found->second;
}

Stride Dependence::resultStride(Operation *op) const {
  if (op->getNumResults() != 1 || !op->getResult(0).getType().isIndex())
    return std::nullopt;
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return exprStride(apply.getAffineMap().getResult(0), apply.getDimOperands(),
                      apply.getSymbolOperands());
  if (auto add = dyn_cast<arith::AddIOp>(op))
    return sum(stride(add.getLhs()), stride(add.getRhs()));
  if (auto sub = dyn_cast<arith::SubIOp>(op))
    return sum(stride(sub.getLhs()), scaled(stride(sub.getRhs()), -1));
  if (auto mul = dyn_cast<arith::MulIOp>(op))
    return scaled(stride(mul.getLhs()), getConstantIntValue(mul.getRhs()));
  return std::nullopt;
}

Stride Dependence::exprStride(AffineExpr expr, ValueRange dims, ValueRange symbols) const {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return stride(dims[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return stride(symbols[symbol.getPosition()]);
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return 0;
  Stride lhs = exprStride(binary.getLHS(), dims, symbols);
  Stride rhs = exprStride(binary.getRHS(), dims, symbols);
  if (binary.getKind() == AffineExprKind::Add || (lhs == 0 && rhs == 0))
    return sum(lhs, rhs);
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (binary.getKind() == AffineExprKind::Mul && factor)
    return scaled(lhs, factor.getValue());
  return std::nullopt;
}

Stride Dependence::accessStride(Operation *access) const {
  ValueRange address = access->getOperands().drop_front(isa<memref::StoreOp>(access) ? 1 : 0);
  if (llvm::none_of(address, [&](Value value) { return varies(value); }))
    return 0;
  auto type = cast<MemRefType>(address.front().getType());
  if (type.getRank() != 1 || !type.getLayout().isIdentity() || varies(address.front()))
    return std::nullopt;
  return stride(address.back());
}

bool collectSlice(Operation *op, Operation *loop, ArrayRef<Value> indices,
                  SetVector<Operation *> &slice) {
  for (Value operand : op->getOperands()) {
    if (!loop->isAncestor(operand.getParentBlock()->getParentOp()) ||
        llvm::is_contained(indices, operand))
      continue;
    Operation *producer = operand.getDefiningOp();
    if (!producer || producer->getNumRegions() != 0 ||
        !(slice.contains(producer) || collectSlice(producer, loop, indices, slice)))
      return false;
  }
  slice.insert(op);
  return true;
}

bool isNormalized(LoopLikeOpInterface loop) {
  return llvm::all_of(*loop.getLoopLowerBounds(), isZeroInteger) &&
         llvm::all_of(*loop.getLoopSteps(), isOneInteger) &&
         loop.getLoopInductionVars()->front().getType().isIndex();
}

int64_t estimateTripCount(Value bound) { return getConstantIntValue(bound).value_or(240); }

double estimateRuns(Operation *op, Operation *ancestor) {
  double runs = 1;
  for (Operation *parent = op->getParentOp(); parent != ancestor; parent = parent->getParentOp()) {
    if (auto loop = dyn_cast<scf::ForOp>(parent)) {
      int64_t first = getConstantIntValue(loop.getLowerBound()).value_or(0);
      runs *= double(std::max<int64_t>(estimateTripCount(loop.getUpperBound()) - first, 0)) /
              double(getConstantIntValue(loop.getStep()).value_or(1));
    } else if (auto parallel = dyn_cast<scf::ParallelOp>(parent)) {
      for (Value bound : parallel.getUpperBound())
        runs *= double(estimateTripCount(bound));
    }
  }
  return runs;
}

} // namespace passlens::codegen
