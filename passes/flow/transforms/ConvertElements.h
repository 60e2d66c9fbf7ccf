#pragma once

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"

namespace passlens::flow {

/// A `linalg.map` that converts each element of `tensor` to `element` with a `CastOp`.
template <typename CastOp>
mlir::Value convertElements(mlir::OpBuilder &builder, mlir::Location loc, mlir::Value tensor,
                            mlir::Type element) {
  using namespace mlir;
  Value empty =
      tensor::EmptyOp::create(builder, loc, cast<RankedTensorType>(tensor.getType()).clone(element),
                              tensor::createDynamicDimValues(builder, loc, tensor));
  auto body = [&](OpBuilder &inner, Location, ValueRange elements) {
    Value converted = CastOp::create(inner, loc, element, elements[0]);
    linalg::YieldOp::create(inner, loc, converted);
  };
  return linalg::MapOp::create(builder, loc, tensor, empty, body)->getResult(0);
}

} // namespace passlens::flow
