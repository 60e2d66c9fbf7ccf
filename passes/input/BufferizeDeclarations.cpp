#include "passes/input/Passes.h"
#include "passes/util/Rewriting.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_BUFFERIZEDECLARATIONS
#include "passes/input/Passes.h.inc"

namespace {

Value passAsBuffer(OpBuilder &builder, Location loc, Value tensor) {
  Type wanted = util::bufferType(tensor.getType());
  // Only ranked tensors have buffers, so it is the memref that forgets the rank.
  auto cast = tensor.getDefiningOp<tensor::CastOp>();
  Value source = cast ? cast.getSource() : tensor;
  Value buffer = util::toBuffer(builder, loc, source, /*readOnly=*/false);
  return cast ? memref::CastOp::create(builder, loc, wanted, buffer) : buffer;
}

void convertCall(func::CallOp call) {
  OpBuilder builder(call);
  for (OpOperand &operand : call->getOpOperands()) {
    Value tensor = operand.get();
    if (!isa<TensorType>(tensor.getType()))
      continue;
    operand.set(passAsBuffer(builder, call.getLoc(), tensor));
    if (tensor.use_empty())
      if (auto cast = tensor.getDefiningOp<tensor::CastOp>())
        cast.erase();
  }
  builder.setInsertionPointAfter(call);
  for (Value result : call.getResults()) {
    Type type = result.getType();
    if (!isa<TensorType>(type))
      continue;
    result.setType(util::bufferType(type));
    auto tensor = bufferization::ToTensorOp::create(builder, call.getLoc(), type, result);
    result.replaceAllUsesExcept(tensor, tensor);
  }
}

struct BufferizeDeclarationsPass : impl::BufferizeDeclarationsBase<BufferizeDeclarationsPass> {
  void runOnOperation() override {
    DenseSet<StringRef> declared;
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>()) {
      if (!function.isExternal())
        continue;
      declared.insert(function.getName());
      function.setType(FunctionType::get(
          &getContext(), llvm::map_to_vector(function.getArgumentTypes(), util::bufferType),
          llvm::map_to_vector(function.getResultTypes(), util::bufferType)));
    }
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      function.walk([&](func::CallOp call) {
        if (declared.contains(call.getCallee()))
          convertCall(call);
      });
  }
};

} // namespace
} // namespace passlens::input
