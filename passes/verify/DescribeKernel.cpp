#include "passes/verify/DescribeKernel.h"

#include "passes/flow/Flow.h"
#include "passes/stream/Stream.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <set>

using namespace mlir;
namespace json = llvm::json;

namespace passlens::verification {
namespace {

json::Object describeBinding(BlockArgument binding, ArrayRef<Value> scalars) {
  bool reads = false, writes = false;
  std::string type = "?xi8";
  json::Array extents;
  for (Operation *user : binding.getUsers()) {
    auto subspan = dyn_cast<stream::BindingSubspanOp>(user);
    if (!subspan)
      continue;
    auto bound = cast<flow::DispatchTensorType>(subspan.getType());
    reads |= bound.getAccess() != flow::Access::WriteOnly;
    writes |= bound.getAccess() != flow::Access::ReadOnly;
    RankedTensorType tensor = bound.getTensorType();
    type = llvm::formatv("?x{0}", tensor.getElementType());
    auto isScalar = [&](Value extent) { return llvm::is_contained(scalars, extent); };
    if (!binding.hasOneUse() || !isZeroInteger(subspan.getOffset()) ||
        !llvm::all_of(subspan.getDims(), isScalar))
      continue;
    type.erase(0, 2);
    for (int64_t extent : llvm::reverse(tensor.getShape()))
      type.insert(0, (ShapedType::isDynamic(extent) ? "?" : std::to_string(extent)) + "x");
    for (Value extent : subspan.getDims())
      extents.push_back(llvm::find(scalars, extent) - scalars.begin());
  }
  return json::Object{
      {"reads", reads}, {"writes", writes}, {"type", type}, {"extents", std::move(extents)}};
}

/// The least precise type that the kernel rounds to, or else f64.
Type coarsestFloat(func::FuncOp kernel) {
  FloatType coarsest = Float64Type::get(kernel.getContext());
  kernel.walk([&](Operation *op) {
    if (op->getNumOperands() == 0 || op->getNumResults() != 1 ||
        !llvm::is_contained({"arith", "math", "complex"}, op->getName().getDialectNamespace()))
      return;
    Type element = getElementTypeOrSelf(op->getResult(0));
    if (auto complex = dyn_cast<ComplexType>(element))
      element = complex.getElementType();
    auto number = dyn_cast<FloatType>(element);
    if (number && number.getFPMantissaWidth() < coarsest.getFPMantissaWidth())
      coarsest = number;
  });
  return coarsest;
}

/// The lines of the same file that are fused with `first`.
json::Array otherLines(Location place, FileLineColRange first) {
  std::set<unsigned> lines;
  if (auto fused = dyn_cast<FusedLoc>(place))
    for (Location each : fused.getLocations())
      if (auto other = each->findInstanceOf<FileLineColRange>();
          other && other.getFilename() == first.getFilename() &&
          other.getStartLine() != first.getStartLine())
        lines.insert(other.getStartLine());
  return json::Array(lines);
}

} // namespace

std::string describeDispatch(func::FuncOp kernel, Location place) {
  auto isBinding = [](Value value) { return isa<stream::BindingType>(value.getType()); };
  SmallVector<Value> scalars;
  llvm::copy_if(kernel.getArguments(), std::back_inserter(scalars), std::not_fn(isBinding));
  json::Array bindings, scalarTypes;
  for (BlockArgument argument : kernel.getArguments())
    if (isBinding(argument))
      bindings.push_back(describeBinding(argument, scalars));
    else
      scalarTypes.push_back(llvm::formatv("{0}", argument.getType()));

  auto position = place->findInstanceOf<FileLineColRange>();
  return llvm::formatv(
      "{0}", json::Value(json::Object{{"file", position ? position.getFilename().str() : ""},
                                      {"line", position ? position.getStartLine() : 0},
                                      {"column", position ? position.getStartColumn() : 0},
                                      {"fusedLines", otherLines(place, position)},
                                      {"precision", llvm::formatv("{0}", coarsestFloat(kernel))},
                                      {"bindings", std::move(bindings)},
                                      {"scalars", std::move(scalarTypes)}}));
}

} // namespace passlens::verification
