// Ops are rewritten one by one and the opaque types are then replaced in place, which converts
// every op that passes one along. Nothing is cached between calls or rolled back.
#include "passes/rt/RtToLLVM.h"

#include "passes/rt/Passes.h"
#include "passes/rt/encoding/CallFrame.h"
#include "passes/rt/encoding/HalExtensions.h"

#include "mlir/IR/AttrTypeSubElements.h"

namespace passlens::rt {

#define GEN_PASS_DEF_RTTOLLVMPASS
#include "passes/rt/Passes.h.inc"

using namespace mlir;

namespace {

constexpr StringLiteral getResultStorage = "runtimeGetResultStorage";
constexpr StringLiteral setError = "runtimeSetError";
constexpr StringLiteral customCall = "runtimeCustomCall";

/// Lowers the ops that belong to one module.
class Lowering {
public:
  Lowering(ModuleOp module, const Extensions &extensions)
      : module(module), encoder(module, extensions), b(module.getLoc(), module.getContext()),
        pointer(b.getType<LLVM::LLVMPointerType>()) {
    typeReplacer.addReplacement([this](Type type) -> std::optional<Type> {
      if (Type converted = encoder.opaqueTypes.convertType(type))
        return converted;
      return std::nullopt;
    });
  }

  LogicalResult run(ArrayRef<Operation *> ops) {
    if (failed(declare(getResultStorage, {pointer, b.getI64Type()}, pointer)) ||
        failed(declare(setError, {pointer, pointer}, {})) ||
        failed(declare(customCall, {pointer, pointer, pointer, pointer}, b.getI1Type())))
      return failure();
    for (Operation *op : ops) {
      b.setLoc(op->getLoc());
      b.setInsertionPoint(op);
      LogicalResult lowered = TypeSwitch<Operation *, LogicalResult>(op)
                                  .Case<CustomCallOp, IsOkOp, SetOutputOp, SetErrorOp>(
                                      [&](auto op) { return lower(op); });
      if (failed(lowered) || encoder.symbols.hadError())
        return failure();
      op->erase();
    }
    replaceOpaqueTypes();
    return success();
  }

private:
  LogicalResult lower(IsOkOp op) {
    op.replaceAllUsesWith(toLLVM(op.getStatus()));
    return success();
  }

  LogicalResult lower(SetOutputOp op) {
    if (!encoder.llvmTypes.convertType(op.getValue().getType()))
      return op.emitError() << "failed to legalize operation 'rt.set_output': "
                            << op.getValue().getType() << " has no LLVM form";
    Value value = toLLVM(op.getValue());
    Value index = constantInt(b, op.getIndex());
    LLVM::StoreOp::create(b, value, call(getResultStorage, {toLLVM(op.getCtx()), index}));
    return success();
  }

  LogicalResult lower(SetErrorOp op) {
    Value text = encoder.symbols.text(b, "__assert_failed", op.getError());
    call(setError, {toLLVM(op.getCtx()), text});
    return success();
  }

  LogicalResult lower(CustomCallOp op) {
    if (failed(verifyEncodable(op)))
      return failure();
    if (op.getDirect() &&
        failed(declare(op.getCallee(), {pointer, pointer, pointer}, b.getI1Type())))
      return failure();

    CallFrame frame(encoder, b, op);
    SmallVector<Value> operands{toLLVM(op.getCtx()), frame.encodeArguments()};
    operands.push_back(encoder.encodeAttributes(b, op->getDiscardableAttrDictionary()));
    if (!op.getDirect())
      operands.insert(operands.begin() + 1,
                      encoder.symbols.text(b, "__rt_custom_call_callee", op.getCallee()));
    Value ok = call(op.getDirect() ? op.getCallee() : StringRef(customCall), operands);
    op.getStatus().replaceAllUsesWith(castTo(b, op.getStatus().getType(), ok));
    op.getOutputs().replaceAllUsesWith(frame.decodeResults());
    return success();
  }

  LogicalResult verifyEncodable(CustomCallOp op) {
    auto refuse = [&](StringRef what) {
      return op.emitError() << "failed to encode the " << what << " of custom call "
                            << op.getCalleeAttr() << ": ";
    };
    constexpr StringLiteral valueRemedy =
        "; use i1, i32, i64, ui8, ui32, ui64, f16, f32, f64, or a ranked memref of numbers";
    for (Type type : op.getInputs().getTypes())
      if (!encoder.encodingOf(type))
        return refuse("arguments") << "there is no encoding for " << type << valueRemedy;
    for (Type type : op.getOutputs().getTypes())
      if (!encoder.encodingOf(type))
        return refuse("results") << "there is no encoding for " << type << valueRemedy;
    for (NamedAttribute attribute : op->getDiscardableAttrs())
      if (!encoder.encodingOf(attribute.getValue()))
        return refuse("attributes")
               << "there is no encoding for the value of " << attribute.getName()
               << "; use a number, a string, or an array or dense tensor of i32, i64, f32 or f64";
    return success();
  }

  LogicalResult declare(StringRef name, ArrayRef<Type> inputs, ArrayRef<Type> results) {
    FunctionType type = b.getFunctionType(inputs, results);
    Operation *existing = encoder.symbols.lookup(name);
    if (!existing) {
      auto end = OpBuilder::atBlockEnd(module.getBody());
      auto function = func::FuncOp::create(end, b.getLoc(), name, type);
      function.setPrivate();
      function->setAttr("passthrough", b.getStrArrayAttr({"nounwind"}));
      encoder.symbols.name(function, name);
      return success();
    }
    auto function = dyn_cast<FunctionOpInterface>(existing);
    auto llvmFunction = dyn_cast<LLVM::LLVMFuncOp>(existing);
    if (isa<func::FuncOp>(existing) || (llvmFunction && !llvmFunction.isVarArg()))
      if (typeReplacer.replace(
              b.getFunctionType(function.getArgumentTypes(), function.getResultTypes())) == type)
        return success();
    return existing->emitError() << "'" << name << "' is called through the runtime, so it must "
                                 << "be a func.func of type " << type << "; rename this symbol";
  }

  /// Calls a declared function, and gives its result if it has one.
  Value call(StringRef name, ValueRange operands) {
    Operation *callee = encoder.symbols.lookup(name);
    Operation *op = nullptr;
    if (auto function = dyn_cast<LLVM::LLVMFuncOp>(callee))
      op = LLVM::CallOp::create(b, function, operands);
    else
      op = func::CallOp::create(b, cast<func::FuncOp>(callee), operands);
    return op->getNumResults() ? op->getResult(0) : Value();
  }

  Value toLLVM(Value value) {
    return castTo(b, encoder.llvmTypes.convertType(value.getType()), value);
  }

  void replaceOpaqueTypes() {
    typeReplacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                              /*replaceTypes=*/true);
    module.walk([](UnrealizedConversionCastOp cast) {
      if (llvm::equal(cast.getOperandTypes(), cast.getResultTypes())) {
        cast.replaceAllUsesWith(cast.getOperands());
        cast.erase();
      }
    });
  }

  ModuleOp module;
  Encoder encoder;
  AttrTypeReplacer typeReplacer;
  ImplicitLocOpBuilder b;
  Type pointer;
};

struct RtToLLVMPass : impl::RtToLLVMPassBase<RtToLLVMPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(lowerToLLVM(getOperation(), hal ? halExtensions() : Extensions())))
      signalPassFailure();
  }
};

} // namespace

LogicalResult lowerToLLVM(ModuleOp module, const Extensions &extensions) {
  // A nested module has symbols of its own. It goes first, while its ops still have their types.
  llvm::MapVector<Operation *, SmallVector<Operation *>> opsByModule;
  module.walk([&](Operation *op) {
    if (isa_and_present<RtDialect>(op->getDialect()))
      opsByModule[op->getParentOfType<ModuleOp>()].push_back(op);
  });
  SmallVector<Operation *> modules;
  module.walk([&](ModuleOp each) {
    if (each == module || opsByModule.contains(each))
      modules.push_back(each);
  });
  for (Operation *each : modules)
    if (failed(Lowering(cast<ModuleOp>(each), extensions).run(opsByModule[each])))
      return failure();
  return success();
}

} // namespace passlens::rt
