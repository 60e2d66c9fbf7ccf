#pragma once

#include "core/runtime/GpuKernel.h"
#include "passes/codegen/IndexMath.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

namespace passlens::codegen {

inline constexpr int64_t kThreads = runtime::gpuWorkgroupSize;

/// Builds code that all threads of all workgroups run, in place of one parallel loop.
class Workgroup {
public:
  using Index = mlir::OpFoldResult;
  using Indices = llvm::SmallVector<Index>;
  using Values = llvm::SmallVector<mlir::Value>;

  explicit Workgroup(mlir::Operation *before);

  /// Moves into a loop over this workgroup's share of `tasks`, and gives the current one.
  mlir::Value enterGroupLoop(Index tasks);
  /// The same for this thread's share, of which it takes `atOnce` at a time. Past the end it
  /// repeats the last.
  Indices enterThreadLoop(Index tasks, int64_t atOnce = 1);
  /// Moves into a region that runs only if `condition` holds.
  void enterIf(mlir::Value condition);

  /// A loop that carries `inits`. `body` takes its index and the carried values.
  Values loop(Index first, Index end, Index step, mlir::ValueRange inits,
              llvm::function_ref<Values(mlir::Value, mlir::ValueRange)> body);

  /// Copies the body of `loop` for each position, op by op, so that all loads precede the stores.
  void runTogether(mlir::scf::ParallelOp loop, llvm::ArrayRef<Index> positions,
                   const mlir::IRMapping &outside = {});

  /// A block of `blockSize` positions may reach past `length`, where it repeats the last one.
  Index clamp(Index position, Index length, int64_t blockSize);
  mlir::Value isBelow(Index lhs, Index rhs);
  /// Memory that the workgroup's threads share.
  mlir::Value allocateShared(int64_t elements, mlir::Type element);
  mlir::Value load(mlir::Value memref, Index index);
  void store(mlir::Value value, mlir::Value memref, Index index);
  void barrier();

  /// How many workgroups the loops entered so far can keep busy.
  int64_t usefulGroups() const { return groups; }

  mlir::OpBuilder builder;
  mlir::Location loc;
  IndexMath math;
  mlir::Value thread;

private:
  mlir::Value group, groupCount;
  int64_t groups = 1;
};

/// Perfectly nested loops that carry the same values, seen as one loop.
struct ReductionNest {
  explicit ReductionNest(mlir::scf::ForOp outer);

  mlir::scf::ForOp outer, inner;
  Workgroup::Values indices, extents;
};

/// Maps `indices` to their values at `position` of a row-major walk over `extents`.
void mapPosition(IndexMath &math, mlir::IRMapping &mapping, mlir::ValueRange indices,
                 mlir::ValueRange extents, mlir::OpFoldResult position);

/// The product of `extents`, with a typical value for each that is dynamic.
double estimateSize(mlir::ValueRange extents);

// Ways to run a parallel loop. Each builds the replacement if it suits the loop, and says so.
bool tileContraction(mlir::scf::ParallelOp loop, Workgroup &workgroup);
bool shareReductions(mlir::scf::ParallelOp loop, Workgroup &workgroup);

} // namespace passlens::codegen
