#include "passes/rt/Passes.h"

#include "passes/check/Check.h"
#include "passes/hal/Hal.h"
#include "passes/rt/host/ConstantData.h"
#include "passes/rt/host/RuntimeCalls.h"
#include "passes/util/MessagePrefix.h"
#include "passes/util/Storage.h"
#include "passes/util/Util.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "llvm/ADT/TypeSwitch.h"

namespace passlens::rt {

#define GEN_PASS_DEF_LOWERHALPASS
#include "passes/rt/Passes.h.inc"

using namespace mlir;

namespace {

class Lowering {
public:
  explicit Lowering(ModuleOp module)
      : symbols(module), calls(symbols), b(module.getLoc(), module.getContext()) {}

  LogicalResult lower(Operation *op) {
    b.setLoc(op->getLoc());
    b.setInsertionPoint(op);
    if (auto assertion = dyn_cast<cf::AssertOp>(op)) {
      assertion.setMsg(util::messagePrefix(op->getLoc()) +
                       "assertion failed: " + assertion.getMsg().str());
      return success();
    }
    if (!isa_and_present<hal::HalDialect, check::CheckDialect, util::UtilDialect>(op->getDialect()))
      return success();
    current = op;
    Values results = replacement(op);
    if (failed(results))
      return failure();
    op->replaceAllUsesWith(*results);
    op->erase();
    return success();
  }

private:
  using Values = FailureOr<SmallVector<Value>>;

  Values replacement(Operation *op) {
    return TypeSwitch<Operation *, Values>(op)
        .Case([&](hal::DeviceFindOp op) {
          auto formats = op.getFormats().getAsValueRange<StringAttr>();
          return call({"passlensDeviceFind", false}, {},
                      {{"id", op.getIdAttr()},
                       {"ordinal", op.getOrdinalAttr()},
                       {"formats", b.getStringAttr(llvm::join(llvm::to_vector(formats), ","))}});
        })
        .Case([&](hal::DeviceGetOp op) { return forward({"passlensDeviceGet", false}); })
        .Case(
            [&](hal::DeviceIsPresentOp op) { return forward({"passlensDeviceIsPresent", false}); })
        .Case([&](hal::DeviceRequireOp op) {
          return call({"passlensDeviceRequire"}, op->getOperands(),
                      {{"wanted", op.getWantedAttr()}});
        })
        .Case([&](hal::DeviceMatchIdOp op) {
          return call({"passlensDeviceMatchId", false}, op->getOperands(),
                      {{"pattern", op.getPatternAttr()}});
        })
        .Case([&](hal::DeviceDispatchOp op) { return dispatch(op); })
        .Case([&](hal::BufferAllocateOp op) { return forward({"passlensBufferAllocate"}); })
        .Case([&](hal::BufferConstantOp op) { return constant(op); })
        .Case([&](hal::BufferRetainOp op) { return forward({"passlensBufferRetain", false}); })
        .Case([&](hal::BufferReleaseOp op) { return forward({"passlensBufferRelease", false}); })
        .Case([&](hal::BufferMakeWritableOp op) { return forward({"passlensBufferMakeWritable"}); })
        .Case([&](hal::BufferTransferOp op) { return forward({"passlensBufferTransfer"}); })
        .Case([&](hal::BufferFillOp op) { return forwardWithPlace({"passlensBufferFill"}); })
        .Case([&](hal::BufferCopyOp op) { return forwardWithPlace({"passlensBufferCopy"}); })
        .Case([&](hal::BufferMapOp op) { return map(op); })
        .Case<check::ExpectTrueOp, check::ExpectAllTrueOp>(
            [&](auto) { return expect(Expectation::NonZero); })
        .Case([&](check::ExpectFalseOp) { return expect(Expectation::Zero); })
        .Case([&](check::ExpectEqOp) { return expect(Expectation::Equal); })
        .Case([&](check::ExpectAlmostEqOp op) {
          NamedAttribute tolerances[] = {
              {"atol", b.getF64FloatAttr(op.getAtol().convertToDouble())},
              {"rtol", b.getF64FloatAttr(op.getRtol().convertToDouble())}};
          return expect(Expectation::Close, b.getDictionaryAttr(tolerances));
        })
        .Case([&](util::OptimizationBarrierOp op) { return SmallVector<Value>(op.getOperands()); })
        .Case([&](util::UnreachableOp op) { return unreachable(op); })
        .Default([](Operation *op) -> Values {
          return op->emitOpError("has no form in the runtime; the earlier phases of the pipeline "
                                 "must run first");
        });
  }

  Values call(RuntimeFunction function, ValueRange operands,
              ArrayRef<NamedAttribute> attributes = {}) {
    return SmallVector<Value>(calls.callShared(b, current->getName().getStringRef(), function,
                                               current->getResultTypes(), operands, attributes));
  }

  Values forward(RuntimeFunction function) { return call(function, current->getOperands()); }

  Values forwardWithPlace(RuntimeFunction function) {
    SmallVector<Value> operands{place()};
    llvm::append_range(operands, current->getOperands());
    return call(function, operands);
  }

  /// An operand and not an attribute, so that calls from different places can be shared.
  Value place() { return symbols.text(b, "place", util::messagePrefix(b.getLoc())); }

  Value index(int64_t value) { return arith::ConstantIndexOp::create(b, value); }

  Values constant(hal::BufferConstantOp op) {
    ElementsAttr value = op.getValue();
    FailureOr<Value> data = constantData(symbols, b, value);
    if (failed(data))
      return failure();
    Value size = index(value.getNumElements() * util::storageBytes(value.getElementType()));
    return call({"passlensBufferConstant"}, {op.getDevice(), *data, size});
  }

  Values map(hal::BufferMapOp op) {
    auto type = cast<MemRefType>(op.getType());
    int64_t staticBytes = util::storageBytes(type.getElementType());
    for (int64_t extent : type.getShape())
      staticBytes *= ShapedType::isDynamic(extent) ? 1 : extent;
    Value length = index(staticBytes);
    for (Value extent : op.getDynamicSizes())
      length = arith::MulIOp::create(b, length, extent);
    Type bytesType = MemRefType::get({ShapedType::kDynamic}, b.getI8Type());
    Value bytes = calls.callShared(b, op->getName().getStringRef(), {"passlensBufferMap"},
                                   bytesType, {place(), op.getBuffer(), op.getOffset(), length})[0];
    return SmallVector<Value>{
        memref::ViewOp::create(b, type, bytes, index(0), op.getDynamicSizes())};
  }

  Values dispatch(hal::DeviceDispatchOp op) {
    SmallVector<Value> operands{op.getDevice()};
    for (Value scalar : op.getScalars()) {
      Type type = scalar.getType();
      if (!type.isIndex() && type.getIntOrFloatBitWidth() > 64)
        return op.emitError() << "cannot pass " << type << " to a kernel; scalars may have at most "
                              << "64 bits, so put this one in a tensor";
      if (isa<FloatType>(type))
        scalar =
            arith::BitcastOp::create(b, b.getIntegerType(type.getIntOrFloatBitWidth()), scalar);
      if (!type.isIndex() && type.getIntOrFloatBitWidth() < 64)
        scalar = arith::ExtUIOp::create(b, b.getI64Type(), scalar);
      operands.push_back(scalar);
    }
    llvm::append_range(operands, op.getBindings());
    auto target =
        tables.lookupSymbolIn<hal::ExecutableExportOp>(symbols.getModule(), op.getEntryPoint());
    calls.call(b, op->getName().getStringRef(), {"passlensDeviceDispatch"}, {}, operands,
               {{"kernel", op.getEntryPoint()},
                {"name", op.getEntryPoint().getLeafReference()},
                {"workgroups", b.getI64IntegerAttr(target.getWorkgroups().value_or(1))}});
    return SmallVector<Value>();
  }

  /// Passes each operand as the address of dense elements followed by their extents. Unlike a
  /// custom call's memrefs, that serves for every element type.
  Values expect(Expectation expectation, DictionaryAttr tolerances = {}) {
    SmallVector<Value> operands{place()}, temporaries;
    for (Value operand : current->getOperands()) {
      if (isa<TensorType>(operand.getType()))
        return current->emitOpError("still has a tensor; the stream phase must run first");
      Value dense = inDenseMemory(operand);
      if (dense != operand)
        temporaries.push_back(dense);
      operands.push_back(memref::ExtractAlignedPointerAsIndexOp::create(b, dense));
      for (int64_t dim = 0; dim < cast<MemRefType>(dense.getType()).getRank(); ++dim)
        operands.push_back(b.createOrFold<memref::DimOp>(dense, dim));
    }
    std::string element;
    llvm::raw_string_ostream(element) << getElementTypeOrSelf(current->getOperand(0));
    SmallVector<NamedAttribute> attributes{{"expect", b.getAttr<ExpectationAttr>(expectation)},
                                           {"element", b.getStringAttr(element)},
                                           {"op", current->getName().getIdentifier()}};
    if (tolerances)
      attributes.emplace_back("tolerances", tolerances);
    Values results = call({"passlensCheck"}, operands, attributes);
    for (Value temporary : temporaries)
      memref::DeallocOp::create(b, temporary);
    return results;
  }

  Value inDenseMemory(Value value) {
    auto type = dyn_cast<MemRefType>(value.getType());
    if (type && type.getLayout().isIdentity())
      return value;
    if (!type) {
      Value cell = memref::AllocOp::create(b, MemRefType::get({}, value.getType()));
      memref::StoreOp::create(b, value, cell);
      return cell;
    }
    Value copy = memref::AllocOp::create(b, memref::getMixedSizes(b, b.getLoc(), value),
                                         type.getElementType());
    memref::CopyOp::create(b, value, copy);
    return copy;
  }

  Values unreachable(util::UnreachableOp op) {
    cf::AssertOp::create(b, arith::ConstantIntOp::create(b, 0, 1),
                         util::messagePrefix(op.getLoc()) +
                             op.getMessage().value_or("reached util.unreachable").str());
    LLVM::UnreachableOp::create(b);
    return SmallVector<Value>();
  }

  ModuleSymbols symbols;
  SymbolTableCollection tables;
  RuntimeCalls calls;
  ImplicitLocOpBuilder b;
  Operation *current = nullptr;
};

struct LowerHalPass : impl::LowerHalPassBase<LowerHalPass> {
  void runOnOperation() override {
    SmallVector<Operation *> ops;
    for (auto function : getOperation().getOps<func::FuncOp>())
      function.getBody().walk([&](Operation *op) { ops.push_back(op); });
    Lowering lowering(getOperation());
    for (Operation *op : ops)
      if (failed(lowering.lower(op)))
        return signalPassFailure();
  }
};

} // namespace
} // namespace passlens::rt
