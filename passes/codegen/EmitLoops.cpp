#include "passes/codegen/Cleanup.h"
#include "passes/codegen/ElementEmitter.h"
#include "passes/codegen/IndexMath.h"
#include "passes/codegen/LoopKinds.h"
#include "passes/codegen/Passes.h"

#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/Utils/MemRefUtils.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_EMITLOOPS
#include "passes/codegen/Passes.h.inc"

namespace {

using Store = bufferization::MaterializeInDestinationOp;

Value underlyingBuffer(Value memref) { return memref::skipViewLikeOps(cast<MemrefValue>(memref)); }

/// A loop that computes on demand would read elements that it has already overwritten.
bool readsWhatItWrites(func::FuncOp kernel, ArrayRef<Store> stores) {
  return llvm::any_of(kernel.getOps<bufferization::ToTensorOp>(), [&](auto load) {
    return llvm::any_of(stores, [&](Store store) {
      return underlyingBuffer(store.getDest()) == underlyingBuffer(load.getBuffer());
    });
  });
}

/// Results of one shape share a loop, so that their common producers run once.
bool haveSameShape(Store lhs, Store rhs) {
  auto left = lhs.getSource().getType(), right = rhs.getSource().getType();
  if (left.getShape() != right.getShape())
    return false;
  if (left.hasStaticShape())
    return true;
  auto producer = lhs.getSource().getDefiningOp<linalg::LinalgOp>();
  return producer && producer == rhs.getSource().getDefiningOp() &&
         producer.getIndexingMapMatchingResult(cast<OpResult>(lhs.getSource())) ==
             producer.getIndexingMapMatchingResult(cast<OpResult>(rhs.getSource()));
}

/// Whether a reduction in `block` has the shape to give one value for each row of a loop.
bool mayReduceRows(Block &block, size_t dimensions) {
  return dimensions > 1 && llvm::any_of(block.getOps<linalg::LinalgOp>(), [&](linalg::LinalgOp op) {
           if (op.getNumReductionLoops() == 0 || op->getNumResults() == 0)
             return false;
           ArrayRef<int64_t> shape = op.getShape(op.getDpsInitOperand(0));
           return shape.size() - llvm::count(shape, 1) == dimensions - 1;
         });
}

/// Gives the last dimension a loop of its own, around `first` and all that follows it.
void nestLastDimension(scf::ParallelOp loop, Operation *first) {
  Block *body = loop.getBody();
  unsigned last = loop.getNumLoops() - 1;
  OpBuilder builder(first);
  auto row = scf::ParallelOp::create(builder, loop.getLoc(), loop.getLowerBound().back(),
                                     loop.getUpperBound().back(), loop.getStep().back());
  row.getBody()->getOperations().splice(row.getBody()->begin(), body->getOperations(),
                                        first->getIterator(), std::prev(body->end()));
  removeDimension(loop, last, row.getInductionVars().front());
}

void replaceByLoop(MutableArrayRef<Store> stores) {
  Store last = stores.back();
  OpBuilder builder(last);
  Location loc = last.getSource().getLoc();
  IndexMath math(builder, loc);
  SmallVector<OpFoldResult> shape = memref::getMixedSizes(builder, loc, last.getDest());

  // Extents of 1 get no loop, but later passes look for one, so a single element keeps one.
  SmallVector<OpFoldResult> extents;
  llvm::copy_if(shape, std::back_inserter(extents), std::not_fn(isOneInteger));
  if (extents.empty())
    extents.push_back(math.constant(1));
  SmallVector<Value> zeros(extents.size(), math.value(math.constant(0)));
  SmallVector<Value> ones(extents.size(), math.value(math.constant(1)));
  auto loop = scf::ParallelOp::create(builder, loc, zeros, math.values(extents), ones);

  builder.setInsertionPointToStart(loop.getBody());
  SmallVector<OpFoldResult> indices;
  unsigned nextLoop = 0;
  for (OpFoldResult extent : shape)
    indices.push_back(isOneInteger(extent) ? math.constant(0)
                                           : OpFoldResult(loop.getBody()->getArgument(nextLoop++)));
  Operation *rowEnd = mayReduceRows(*loop->getBlock(), extents.size())
                          ? arith::ConstantIndexOp::create(builder, loc, 0)
                          : nullptr;
  ElementEmitter emitter(builder, loop, rowEnd);
  for (Store store : stores) {
    Value element = emitter.emit(store.getSource(), indices);
    memref::StoreOp::create(builder, loc, element, store.getDest(), math.values(indices));
    store.erase();
  }
  if (rowEnd && llvm::any_of(loop.getOps<scf::ForOp>(),
                             [&](scf::ForOp inner) { return inner->isBeforeInBlock(rowEnd); }))
    nestLastDimension(loop, rowEnd);
}

/// A linalg op that holds a `cf.assert` has an effect, so nothing else would remove it. Its
/// assertions now run wherever its elements are computed.
void eraseUnusedTensors(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block))) {
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    if (isOpTriviallyDead(&op) ||
        (structured && structured.hasPureTensorSemantics() && op.use_empty()))
      op.erase();
  }
}

struct EmitLoopsPass : impl::EmitLoopsBase<EmitLoopsPass> {
  void runOnOperation() override {
    func::FuncOp kernel = getOperation();
    auto stores = llvm::filter_to_vector(kernel.getOps<Store>(), [](Store store) {
      return isa<MemRefType>(store.getDest().getType());
    });
    if (stores.empty() || !kernel.getBody().hasOneBlock() || readsWhatItWrites(kernel, stores))
      return;
    for (auto first = stores.begin(); first != stores.end();) {
      auto end = std::find_if_not(first + 1, stores.end(),
                                  [&](Store next) { return haveSameShape(*first, next); });
      replaceByLoop({first, end});
      first = end;
    }

    RewritePatternSet patterns = extentPatterns(&getContext());
    memref::populateFoldMemRefAliasOpPatterns(patterns);
    cleanUp(kernel, std::move(patterns));
    eraseUnusedTensors(kernel.front());
  }
};

} // namespace
} // namespace passlens::codegen
