#include "passes/input/Passes.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_RESOLVEINDIRECTCALLS
#include "passes/input/Passes.h.inc"

namespace {

/// The functions of each type whose address is taken. A function's number is its position.
using Candidates = DenseMap<Type, SetVector<StringAttr>>;

bool isFunctionOfTensors(Type type) {
  return isa<FunctionType>(type) &&
         type.walk([](TensorType) { return WalkResult::interrupt(); }).wasInterrupted();
}

void callByNumber(func::CallIndirectOp call, ArrayRef<StringAttr> callees) {
  ImplicitLocOpBuilder builder(call.getLoc(), call);
  auto numbers = llvm::to_vector(llvm::seq<int64_t>(1, callees.size()));
  auto choice = scf::IndexSwitchOp::create(builder, call.getResultTypes(), call.getCallee(),
                                           numbers, numbers.size());
  // The default region comes first.
  for (auto [region, callee] : llvm::zip_equal(choice->getRegions(), callees)) {
    builder.createBlock(&region);
    auto direct =
        func::CallOp::create(builder, callee, call.getResultTypes(), call.getCalleeOperands());
    scf::YieldOp::create(builder, direct.getResults());
  }
  call.replaceAllUsesWith(choice.getResults());
  call.erase();
}

void retypeAsNumbers(ModuleOp module) {
  auto convert = [](Type type) {
    return isFunctionOfTensors(type) ? IndexType::get(type.getContext()) : type;
  };
  module.walk([&](Operation *op) {
    SmallVector<Value> values(op->getResults());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::append_range(values, block.getArguments());
    for (Value value : values)
      value.setType(convert(value.getType()));
    if (auto function = dyn_cast<func::FuncOp>(op); function && !function.isExternal())
      function.setType(FunctionType::get(op->getContext(),
                                         llvm::map_to_vector(function.getArgumentTypes(), convert),
                                         llvm::map_to_vector(function.getResultTypes(), convert)));
  });
}

struct ResolveIndirectCallsPass : impl::ResolveIndirectCallsBase<ResolveIndirectCallsPass> {
  void runOnOperation() override {
    Candidates candidates;
    SmallVector<func::ConstantOp> constants;
    SmallVector<func::CallIndirectOp> calls;
    getOperation().walk([&](Operation *op) {
      if (auto constant = dyn_cast<func::ConstantOp>(op);
          constant && isFunctionOfTensors(constant.getType())) {
        candidates[constant.getType()].insert(constant.getValueAttr().getAttr());
        constants.push_back(constant);
      } else if (auto call = dyn_cast<func::CallIndirectOp>(op)) {
        calls.push_back(call);
      }
    });
    if (constants.empty())
      return;
    for (func::CallIndirectOp call : calls) {
      Type type = call.getCallee().getType();
      if (!isFunctionOfTensors(type))
        continue;
      if (!candidates.contains(type)) {
        call.emitOpError("passes tensors to a function from outside the module; define it here");
        return signalPassFailure();
      }
      callByNumber(call, candidates[type].getArrayRef());
    }
    for (func::ConstantOp constant : constants) {
      const SetVector<StringAttr> &callees = candidates[constant.getType()];
      OpBuilder builder(constant);
      int64_t number = llvm::find(callees, constant.getValueAttr().getAttr()) - callees.begin();
      constant->replaceAllUsesWith(
          arith::ConstantIndexOp::create(builder, constant.getLoc(), number));
      constant.erase();
    }
    retypeAsNumbers(getOperation());
  }
};

} // namespace
} // namespace passlens::input
