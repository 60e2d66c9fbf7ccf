#include "passes/input/Decompose.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace passlens::input {
namespace {

/// Copies all of `body` but its terminator, and returns what became of each value.
IRMapping copyBody(OpBuilder &builder, Block &body, ValueRange arguments) {
  IRMapping mapping;
  mapping.map(body.getArguments(), arguments);
  for (Operation &op : body.without_terminator())
    builder.clone(op, mapping);
  return mapping;
}

LogicalResult decomposeForall(scf::ForallOp op, PatternRewriter &rewriter) {
  if (op.getOutputs().empty())
    return failure();
  auto iteration = [&](OpBuilder &builder, Location, ValueRange indices, ValueRange carried) {
    SmallVector<Value> arguments = indices;
    llvm::append_range(arguments, carried);
    IRMapping mapping = copyBody(builder, *op.getBody(), arguments);
    for (Operation &inner : op.getTerminator().getYieldingOps()) {
      Value destination = cast<tensor::ParallelInsertSliceOp>(inner).getDest();
      auto operands = llvm::map_to_vector(
          inner.getOperands(), [&](Value operand) { return mapping.lookupOrDefault(operand); });
      // The two ops have the same operands and attributes.
      mapping.map(destination,
                  tensor::InsertSliceOp::create(builder, inner.getLoc(), destination.getType(),
                                                operands, inner.getAttrDictionary().getValue())
                      .getResult());
    }
    scf::ValueVector results;
    for (Value output : op.getRegionIterArgs())
      results.push_back(mapping.lookup(output));
    return results;
  };
  SmallVector<Value> lower = op.getLowerBound(rewriter), upper = op.getUpperBound(rewriter),
                     steps = op.getStep(rewriter);
  rewriter.replaceOp(
      op, scf::buildLoopNest(rewriter, op.getLoc(), lower, upper, steps, op.getOutputs(), iteration)
              .results);
  return success();
}

LogicalResult decomposeParallel(scf::ParallelOp op, PatternRewriter &rewriter) {
  if (!util::touchesTensors(op))
    return failure();
  auto reduce = cast<scf::ReduceOp>(op.getBody()->getTerminator());
  auto iteration = [&](OpBuilder &builder, Location, ValueRange indices, ValueRange carried) {
    IRMapping mapping = copyBody(builder, *op.getBody(), indices);
    scf::ValueVector results;
    for (auto [combiner, sum, term] :
         llvm::zip(reduce.getReductions(), carried, reduce.getOperands()))
      results.push_back(evaluate(builder, combiner.front(), {sum, mapping.lookupOrDefault(term)}));
    return results;
  };
  rewriter.replaceOp(op, scf::buildLoopNest(rewriter, op.getLoc(), op.getLowerBound(),
                                            op.getUpperBound(), op.getStep(), op.getInitVals(),
                                            iteration)
                             .results);
  return success();
}

} // namespace

Value evaluate(OpBuilder &builder, Block &body, ValueRange arguments) {
  return copyBody(builder, body, arguments).lookupOrDefault(body.getTerminator()->getOperand(0));
}

void populateLoopDecompositions(RewritePatternSet &patterns) {
  patterns.add(decomposeForall).add(decomposeParallel);
}

} // namespace passlens::input
