// Builds the stream ops that stand for the tensor ops of one function.
#pragma once

#include "passes/stream/Passes.h"

namespace passlens::stream {

/// What a tensor has become.
struct Lowered {
  mlir::RankedTensorType type;
  mlir::Value resource;
  /// In bytes.
  mlir::Value size;
  /// One for each `?`.
  llvm::SmallVector<mlir::Value, 2> dims;
  /// The bits of every element, if the tensor is a splat that a device can fill.
  mlir::Value pattern;
};

class ResourceBuilder : public mlir::ImplicitLocOpBuilder {
public:
  explicit ResourceBuilder(mlir::Operation *function);

  /// New ops go before `op`, and take its location and placement.
  void startOp(mlir::Operation *op);

  Lowered get(mlir::Value tensor) const { return lowered.at(tensor); }
  void set(mlir::Value tensor, Lowered value) { lowered[tensor] = std::move(value); }

  /// `values`, with each tensor replaced by its resource and dynamic extents.
  llvm::SmallVector<mlir::Value> expand(mlir::ValueRange values) const;

  /// The reverse: lets `parts` stand for `values`.
  void bind(mlir::ValueRange values, mlir::ValueRange parts);

  /// A tensor that has its size, but no resource yet.
  Lowered shape(mlir::Type type, mlir::ValueRange dims);

  /// One for each dimension.
  llvm::SmallVector<mlir::Value> extents(const Lowered &tensor);

  mlir::Value index(int64_t value);
  mlir::Value compare(mlir::arith::CmpIPredicate predicate, mlir::Value lhs, mlir::Value rhs);

  /// Stops the program unless `condition` holds.
  void require(mlir::Value condition, llvm::StringRef otherwise);

  /// A host view of the whole tensor.
  mlir::Value map(const Lowered &tensor);

  /// Creates an op on the current op's device.
  template <typename OpTy, typename... Arguments>
  OpTy placed(Arguments &&...arguments) {
    auto op = OpTy::create(*this, std::forward<Arguments>(arguments)...,
                           current->getAttr(hal::kAffinityAttrName));
    carryAttributes(op);
    return op;
  }

  /// Gives `op` the current op's reasons and foreign attributes.
  void carryAttributes(mlir::Operation *op);

  Lowered allocate(mlir::Type type, mlir::ValueRange dims);

  ResourceType resourceType();

private:
  mlir::Operation *current = nullptr;
  llvm::DenseMap<mlir::Value, Lowered> lowered;
};

/// Whether a tensor of this type can lie in a resource. If not, reports why at `loc`.
llvm::LogicalResult checkStorable(mlir::Location loc, mlir::Type type);

/// `types`, with each tensor replaced by a resource and an index for each `?`.
llvm::SmallVector<mlir::Type> expandTypes(mlir::TypeRange types);

/// Converts a constant, `tensor.dim` or a flow op. False if `op` is none of these.
bool convertFlowOp(ResourceBuilder &builder, mlir::Operation *op);

/// Converts an op that shows a tensor to the host or takes one from it. False if `op` does not.
bool convertBridge(ResourceBuilder &builder, mlir::Operation *op);

/// Turns a `flow.executable` into a `stream.executable`.
llvm::LogicalResult convertExecutable(flow::ExecutableOp executable);

} // namespace passlens::stream
