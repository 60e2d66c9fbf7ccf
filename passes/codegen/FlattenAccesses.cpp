#include "passes/codegen/Cleanup.h"
#include "passes/codegen/Dependence.h"
#include "passes/codegen/IndexMath.h"
#include "passes/codegen/LoopKinds.h"
#include "passes/codegen/Passes.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_FLATTENACCESSES
#include "passes/codegen/Passes.h.inc"

namespace {

template <typename Access>
void flatten(Access access) {
  MemRefType type = access.getMemRefType();
  if (type.getRank() < 2 || !type.getLayout().isIdentity() ||
      llvm::is_contained(type.getShape(), 0))
    return;
  Value memref = access.getMemRef();
  OpBuilder builder(access.getContext());
  builder.setInsertionPointAfterValue(memref);
  SmallVector<OpFoldResult> extents = memref::getMixedSizes(builder, memref.getLoc(), memref);
  auto allAxes = llvm::to_vector<2>(llvm::seq(type.getRank()));
  Value flat = memref::CollapseShapeOp::create(builder, memref.getLoc(), memref,
                                               ArrayRef<ReassociationIndices>(allAxes));

  builder.setInsertionPoint(access);
  IndexMath math(builder, access.getLoc());
  Value position = math.value(math.linearize(getAsOpFoldResult(access.getIndices()), extents));
  access.getMemrefMutable().assign(flat);
  access.getIndicesMutable().assign(position);
}

/// Whether the two indices are only ever used as `outer * innerExtent + inner`.
bool walkInOrder(Value outer, Value inner, Value innerExtent) {
  std::optional<int64_t> extent = getConstantIntValue(innerExtent);
  if (!extent)
    return false;
  Dependence onOuter(outer), onInner(inner);
  auto inOrder = [&](Operation *user) {
    auto apply = dyn_cast<affine::AffineApplyOp>(user);
    std::optional<int64_t> step = apply ? onInner.stride(apply.getResult()) : std::nullopt;
    return step && onOuter.stride(apply.getResult()) == *step * *extent;
  };
  return llvm::all_of(outer.getUsers(), inOrder) && llvm::all_of(inner.getUsers(), inOrder);
}

Value mergedExtent(Operation *before, Value outer, Value inner) {
  OpBuilder builder(before);
  IndexMath math(builder, before->getLoc());
  return math.value(math.mul(outer, inner));
}

void mergeDimensions(scf::ParallelOp loop) {
  if (!isNormalized(loop))
    return;
  Block *body = loop.getBody();
  for (unsigned inner = loop.getNumLoops() - 1; inner > 0; --inner) {
    unsigned outer = inner - 1;
    Value innerExtent = loop.getUpperBound()[inner];
    if (!walkInOrder(body->getArgument(outer), body->getArgument(inner), innerExtent))
      continue;
    loop.getUpperBoundMutable()[inner].set(
        mergedExtent(loop, loop.getUpperBound()[outer], innerExtent));
    removeDimension(loop, outer, loop.getLowerBound()[outer]);
  }
}

void mergeWithInnerLoop(scf::ForOp outer) {
  scf::ForOp inner = perfectlyNestedLoop(outer);
  if (!inner ||
      !walkInOrder(outer.getInductionVar(), inner.getInductionVar(), inner.getUpperBound()))
    return;
  inner.setUpperBound(mergedExtent(outer, outer.getUpperBound(), inner.getUpperBound()));
  inner.getInitArgsMutable().assign(outer.getInitArgs());
  outer.getInductionVar().replaceAllUsesWith(outer.getLowerBound());
  inner->moveBefore(outer);
  outer->replaceAllUsesWith(inner);
  outer.erase();
}

struct FlattenAccessesPass : impl::FlattenAccessesBase<FlattenAccessesPass> {
  void runOnOperation() override {
    func::FuncOp kernel = getOperation();
    kernel.walk(flatten<memref::LoadOp>);
    kernel.walk(flatten<memref::StoreOp>);
    // Dead partial indices would look like uses that forbid a merge.
    cleanUp(kernel);
    kernel.walk(mergeDimensions);
    kernel.walk(mergeWithInnerLoop);

    RewritePatternSet patterns(&getContext());
    affine::AffineApplyOp::getCanonicalizationPatterns(patterns, &getContext());
    cleanUp(kernel, std::move(patterns));
  }
};

} // namespace
} // namespace passlens::codegen
