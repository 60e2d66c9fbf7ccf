#include "passes/codegen/Cleanup.h"
#include "passes/codegen/Dependence.h"
#include "passes/codegen/IndexMath.h"
#include "passes/codegen/Passes.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_CPUPACKOPERANDS
#include "passes/codegen/Passes.h.inc"

namespace {

/// The loops that index the packed copy of `load`: its reductions from the outside in, then the
/// lanes. Empty if it is not in such a nest.
SmallVector<scf::ForOp> findPanelLoops(memref::LoadOp load, scf::ForOp tiles) {
  SmallVector<scf::ForOp> loops;
  for (Operation *parent = load->getParentOp(); parent != tiles; parent = parent->getParentOp()) {
    auto loop = dyn_cast<scf::ForOp>(parent);
    if (!loop || !isNormalized(loop) || !tiles.isDefinedOutsideOfLoop(loop.getUpperBound()))
      return {};
    if (!loop->hasAttr(kVectorizeAttr)) {
      loops.insert(loops.begin(), loop);
      continue;
    }
    if (loops.empty() || !Dependence(loop.getInductionVar()).varies(load.getOperation()))
      return {};
    loops.push_back(loop);
    return loops;
  }
  return {};
}

void pack(memref::LoadOp load, scf::ForOp tiles) {
  SmallVector<scf::ForOp> panel = findPanelLoops(load, tiles);
  SetVector<Operation *> slice;
  auto indices = llvm::map_to_vector(panel, [](scf::ForOp loop) { return loop.getInductionVar(); });
  if (panel.empty() || !collectSlice(load, tiles, indices, slice))
    return;

  OpBuilder builder(tiles);
  Location loc = load.getLoc();
  IndexMath math(builder, loc);
  SmallVector<OpFoldResult> extents, readIndices, writeIndices;
  for (scf::ForOp loop : panel) {
    extents.push_back(getAsOpFoldResult(loop.getUpperBound()));
    readIndices.push_back(loop.getInductionVar());
  }
  auto scratch = memref::AllocOp::create(builder, loc, math.product(extents), load.getType());
  scratch.setAlignment(64);

  IRMapping mapping;
  for (scf::ForOp loop : panel) {
    auto copy = scf::ForOp::create(builder, loc, loop.getLowerBound(), loop.getUpperBound(),
                                   loop.getStep());
    copy->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
    mapping.map(loop.getInductionVar(), copy.getInductionVar());
    writeIndices.push_back(copy.getInductionVar());
    builder.setInsertionPointToStart(copy.getBody());
  }
  for (Operation *op : slice)
    builder.clone(*op, mapping);
  memref::StoreOp::create(builder, loc, mapping.lookup(load.getResult()), scratch,
                          math.value(math.linearize(writeIndices, extents)));

  builder.setInsertionPoint(load);
  load.getIndicesMutable().assign(math.value(math.linearize(readIndices, extents)));
  load.getMemrefMutable().assign(scratch);
  builder.setInsertionPointAfter(tiles);
  memref::DeallocOp::create(builder, loc, scratch);
}

struct CpuPackOperandsPass : impl::CpuPackOperandsBase<CpuPackOperandsPass> {
  void runOnOperation() override {
    SmallVector<scf::ForOp> marked;
    getOperation().walk([&](scf::ForOp loop) {
      if (loop->removeDiscardableAttr(kPackAttr))
        marked.push_back(loop);
    });
    if (marked.empty())
      return markAllAnalysesPreserved();
    for (scf::ForOp tiles : marked) {
      // A guard in the tile may be what keeps a load in range, so no load may move ahead of it.
      if (!tiles.walk([](cf::AssertOp) { return WalkResult::interrupt(); }).wasInterrupted())
        tiles.walk([&](memref::LoadOp load) { pack(load, tiles); });
    }
    cleanUp(getOperation());
  }
};

} // namespace
} // namespace passlens::codegen
