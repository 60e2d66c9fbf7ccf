#include "passes/codegen/cpu/TilePlan.h"

#include "passes/codegen/Dependence.h"
#include "passes/codegen/LoopKinds.h"
#include "passes/codegen/cpu/Widener.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace passlens::codegen {
namespace {

// Rough costs in cycles on a recent x86 core. Only their ratios matter.
constexpr double kVectorAccess = 0.5;
constexpr double kArithmetic = 0.25;
constexpr double kLaneMove = 1;
constexpr double kCacheLine = 3;
constexpr double kAccumulatorLatency = 4;
constexpr double kHorizontalReduction = 6;
constexpr double kIteration = 1;
/// Rows of a large operand evict one another from the cache, unless it is packed.
constexpr double kUnpackedPenalty = 2;
constexpr int64_t kCacheElements = 4096;
constexpr int64_t kMaxPackedElements = int64_t(1) << 20;
/// Bounds the code of a tile, and with it the time that LLVM takes.
constexpr int64_t kMaxTileOps = 1500;

/// What the cost model needs to know about one op of the loop's body.
struct OpProfile {
  double runs;
  bool isAccess, hasVectorForm, inReduction, isLargeOperand;
  /// By parallel dimension, then for the reduction.
  SmallVector<bool> varies;
  SmallVector<std::optional<int64_t>> strides;
};

struct Cost {
  double memory = 0, arithmetic = 0;
  int64_t ops = 0;
};

class Planner {
public:
  Planner(scf::ParallelOp loop, unsigned vectorBytes);
  TilePlan search();

private:
  void findReduction();
  void profileOps(unsigned vectorBytes);
  void tryUnrolling(TilePlan plan, unsigned firstDim, int dimsLeft, int64_t budget);
  void consider(const TilePlan &plan);
  const OpProfile *packableLoad(const TilePlan &plan) const;
  double estimateCycles(const TilePlan &plan, const OpProfile *packed) const;
  void addOpCost(Cost &cost, const OpProfile &op, const TilePlan &plan, bool packed) const;
  double accessCycles(const OpProfile &op, const TilePlan &plan) const;

  int64_t tileCount(const TilePlan &plan, unsigned dim) const {
    return llvm::divideCeil(extents[dim], plan.sizes[dim]);
  }
  int64_t sharingTiles(const TilePlan &plan, const OpProfile &load) const;
  int64_t registersPerValue(const TilePlan &plan) const {
    return llvm::divideCeil(plan.lanes, nativeLanes);
  }
  unsigned laneDim(const TilePlan &plan) const { return plan.vectorDim.value_or(extents.size()); }

  scf::ParallelOp loop;
  SmallVector<int64_t> extents;
  /// The inner loop that runs most often, if any, and how often its body runs for one element.
  scf::ForOp reduction;
  double reductionRuns = 0;
  int64_t reductionExtent = 1;
  std::vector<OpProfile> ops;
  int64_t nativeLanes = 1;
  int64_t accumulatorRegisters;

  TilePlan best;
  double bestCycles = std::numeric_limits<double>::infinity();
};

Planner::Planner(scf::ParallelOp loop, unsigned vectorBytes)
    : loop(loop), extents(llvm::map_to_vector(loop.getUpperBound(), estimateTripCount)),
      // AVX-512 has 32 registers and narrower sets 16. The rest hold operands.
      accumulatorRegisters(vectorBytes >= 64 ? 24 : 12) {
  findReduction();
  profileOps(vectorBytes);
}

void Planner::findReduction() {
  loop.walk([&](scf::ForOp inner) {
    double runs = estimateRuns(inner.getBody()->getTerminator(), loop);
    if (runs <= reductionRuns)
      return;
    reduction = inner;
    reductionRuns = runs;
    reductionExtent = estimateTripCount(inner.getUpperBound());
  });
}

void Planner::profileOps(unsigned vectorBytes) {
  SmallVector<Value> ivs = loop.getInductionVars();
  if (reduction)
    ivs.push_back(reduction.getInductionVar());
  std::vector<Dependence> dependences(ivs.begin(), ivs.end());

  unsigned widestBits = 8;
  loop.getBody()->walk([&](Operation *op) {
    bool inReduction = reduction && reduction->isProperAncestor(op);
    bool isAccess = isa<memref::LoadOp, memref::StoreOp>(op);
    Type type = op->getNumResults() ? op->getResult(0).getType() : Type();
    // Narrow floats are computed as f32.
    if (type && type.isIntOrFloat() && (inReduction || !reduction))
      widestBits = std::max({widestBits, type.getIntOrFloatBitWidth(), type.isFloat() ? 32U : 8U});
    // Addresses cost next to nothing beside the work that they serve.
    if (isa<scf::ForOp>(op) || op->hasTrait<OpTrait::IsTerminator>() ||
        (type && type.isIndex() && !isAccess))
      return;

    OpProfile profile{estimateRuns(op, loop), isAccess, hasVectorForm(op), inReduction, false};
    for (Operation *parent = op->getParentOp(); parent != loop; parent = parent->getParentOp())
      profile.hasVectorForm &= hasVectorForm(parent);
    if (auto load = dyn_cast<memref::LoadOp>(op))
      profile.isLargeOperand = !load.getMemRefType().hasStaticShape() ||
                               load.getMemRefType().getNumElements() > kCacheElements;
    for (const Dependence &dependence : dependences) {
      profile.varies.push_back(dependence.varies(op));
      profile.strides.push_back(isAccess ? dependence.accessStride(op) : std::nullopt);
    }
    ops.push_back(std::move(profile));
  });
  nativeLanes = std::max<int64_t>(1, llvm::bit_floor(vectorBytes * 8 / widestBits));
}

TilePlan Planner::search() {
  TilePlan scalar;
  scalar.sizes.assign(extents.size(), 1);
  best = scalar;
  if (llvm::is_contained(extents, 0))
    return best;
  consider(scalar);

  // Without a reduction nothing waits in a register, and unrolling only helps a transpose.
  int64_t budget = 8;
  if (reduction)
    budget = accumulatorRegisters / std::max(1U, reduction.getNumResults());

  // From the innermost dimension outwards, so that it wins a tie.
  for (unsigned dim = extents.size(); dim-- > 0;) {
    // A dynamic extent that is shorter than the tile falls back to scalar code.
    bool isStatic = getConstantIntValue(loop.getUpperBound()[dim]).has_value();
    int64_t mostVectors = !reduction ? 1 : isStatic ? budget : 2;
    int64_t unit = std::min<int64_t>(nativeLanes, llvm::bit_floor(uint64_t(extents[dim])));
    for (int64_t vectors = 1; unit > 1 && vectors <= mostVectors && vectors * unit <= extents[dim];
         ++vectors) {
      TilePlan plan = scalar;
      plan.vectorDim = dim;
      plan.lanesPerVector = unit;
      plan.sizes[dim] = plan.lanes = vectors * unit;
      tryUnrolling(plan, 0, 1, budget / vectors);
    }
  }

  if (reduction && !findCombiners(reduction).empty())
    for (int64_t lanes = std::max<int64_t>(2, nativeLanes / 2);
         lanes <= std::min(4 * nativeLanes, reductionExtent); lanes *= 2) {
      TilePlan plan = scalar;
      plan.vectorReduction = reduction;
      plan.lanes = lanes;
      tryUnrolling(plan, 0, 2, budget / registersPerValue(plan));
    }
  return best;
}

void Planner::tryUnrolling(TilePlan plan, unsigned firstDim, int dimsLeft, int64_t budget) {
  consider(plan);
  for (unsigned dim = firstDim; dimsLeft > 0 && dim < extents.size(); ++dim) {
    if (dim == plan.vectorDim)
      continue;
    // Rows past a dynamic extent repeat the last one, which a batch of 1 pays for.
    int64_t most = getConstantIntValue(loop.getUpperBound()[dim]).value_or(6);
    for (int64_t factor = 2; factor <= std::min(budget, most); ++factor) {
      plan.sizes[dim] = factor;
      tryUnrolling(plan, dim + 1, dimsLeft - 1, budget / factor);
    }
    plan.sizes[dim] = 1;
  }
}

void Planner::consider(const TilePlan &plan) {
  auto keepIfBest = [&](const OpProfile *packed) {
    double cycles = estimateCycles(plan, packed);
    if (cycles >= bestCycles)
      return;
    bestCycles = cycles;
    best = plan;
    for (unsigned dim = 0; packed && dim < extents.size(); ++dim)
      if (!packed->varies[dim])
        best.reuseDims.push_back(dim);
  };
  keepIfBest(nullptr);
  if (const OpProfile *load = packableLoad(plan))
    keepIfBest(load);
}

int64_t Planner::sharingTiles(const TilePlan &plan, const OpProfile &load) const {
  int64_t tiles = 1;
  for (unsigned dim = 0; dim < extents.size(); ++dim)
    if (!load.varies[dim])
      tiles = std::min(tiles * tileCount(plan, dim), kMaxTilesPerPack);
  return tiles;
}

const OpProfile *Planner::packableLoad(const TilePlan &plan) const {
  if (!plan.vectorDim || reductionRuns * double(plan.lanes) > kMaxPackedElements)
    return nullptr;
  for (const OpProfile &op : ops) {
    bool sharedByRows = llvm::all_of(llvm::seq<unsigned>(extents.size()), [&](unsigned dim) {
      return dim == plan.vectorDim || plan.sizes[dim] == 1 || !op.varies[dim];
    });
    if (op.isAccess && op.inReduction && op.hasVectorForm && op.varies[*plan.vectorDim] &&
        sharedByRows && sharingTiles(plan, op) > 1)
      return &op;
  }
  return nullptr;
}

/// For one copy of a load or store that differs between lanes.
double Planner::accessCycles(const OpProfile &op, const TilePlan &plan) const {
  std::optional<int64_t> stride = op.strides[laneDim(plan)];
  double vectors = double(registersPerValue(plan));
  if (op.hasVectorForm && stride == 1) {
    bool jumpsRows = op.inReduction && plan.vectorDim && op.isLargeOperand;
    return vectors * kVectorAccess * (jumpsRows ? kUnpackedPenalty : 1) +
           (jumpsRows ? kCacheLine : 0);
  }
  if (op.hasVectorForm && stride == 2)
    return vectors * 2 * (kVectorAccess + kLaneMove);
  // Each lane touches its own cache line, which the rows of the tile may share.
  double sharers = 1;
  for (unsigned dim = 0; dim < extents.size(); ++dim)
    if (op.strides[dim] == 1)
      sharers = std::max(sharers, double(plan.sizes[dim]));
  return double(plan.lanes) * (kLaneMove + kCacheLine / sharers);
}

void Planner::addOpCost(Cost &cost, const OpProfile &op, const TilePlan &plan, bool packed) const {
  int64_t copies = 1;
  for (unsigned dim = 0; dim < extents.size(); ++dim)
    if (dim != plan.vectorDim && op.varies[dim])
      copies *= plan.sizes[dim];
  double scalarCycles = op.isAccess ? kVectorAccess : kArithmetic;
  double &total = op.isAccess ? cost.memory : cost.arithmetic;
  double runs = op.runs * double(copies);
  if (plan.vectorReduction && op.inReduction) {
    total += runs * double(reductionExtent % plan.lanes) / double(reductionExtent) * scalarCycles;
    runs *= double(reductionExtent / plan.lanes) / double(reductionExtent); // NOLINT: whole vectors
  }

  if (plan.lanes == 1 || !op.varies[laneDim(plan)]) {
    // Scalar code that walks across rows misses the cache as much as lanes do.
    unsigned innermost = op.varies.size() - 1;
    bool jumps = plan.lanes == 1 && op.isAccess && op.strides[innermost].value_or(3) > 2;
    total += runs * (scalarCycles + (jumps ? kCacheLine : 0));
    cost.ops += copies;
    return;
  }
  int64_t vectors = registersPerValue(plan);
  bool perLane = !op.hasVectorForm || (op.isAccess && op.strides[laneDim(plan)].value_or(3) > 2);
  cost.ops += copies * (perLane ? 2 * plan.lanes : vectors);
  if (packed)
    total += runs * (double(vectors) * kVectorAccess +
                     accessCycles(op, plan) / double(sharingTiles(plan, op)));
  else if (op.isAccess)
    total += runs * accessCycles(op, plan);
  else
    total += runs * (perLane ? double(plan.lanes) * 2 * kLaneMove : double(vectors) * kArithmetic);
}

double Planner::estimateCycles(const TilePlan &plan, const OpProfile *packed) const {
  Cost cost;
  for (const OpProfile &op : ops)
    addOpCost(cost, op, plan, &op == packed);
  if (plan.lanes > 1 && cost.ops > kMaxTileOps)
    return std::numeric_limits<double>::infinity();

  double iterations = reductionRuns;
  if (plan.vectorReduction) {
    double entries = reductionRuns / double(reductionExtent);
    int64_t steps = reductionExtent / plan.lanes + reductionExtent % plan.lanes;
    iterations = entries * double(steps);
    cost.arithmetic += entries * kHorizontalReduction * double(llvm::product_of(plan.sizes));
  }
  // The units work side by side, but never perfectly. Larger code must earn its compile time.
  double cycles = std::max({cost.memory, cost.arithmetic, iterations * kAccumulatorLatency}) +
                  0.25 * (cost.memory + cost.arithmetic) + (iterations + 1) * kIteration * 0.5;
  for (unsigned dim = 0; dim < extents.size(); ++dim)
    cycles *= double(tileCount(plan, dim));
  double unrolled = double(llvm::product_of(plan.sizes)) / double(plan.vectorDim ? plan.lanes : 1);
  return cycles * (reduction ? 1 + double(cost.ops) / 4000 : 0.9 + 0.1 * unrolled);
}

} // namespace

TilePlan planTiles(scf::ParallelOp loop, unsigned vectorBytes) {
  return Planner(loop, vectorBytes).search();
}

} // namespace passlens::codegen
