#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Passes.h"
#include "passes/stream/Stream.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_CONVERTSTREAMTOHALPASS
#include "passes/hal/Passes.h.inc"

namespace {

/// Replaces one stream op. Buffers keep the type of a resource until all ops are done.
class OpLowering {
public:
  explicit OpLowering(Operation *op) : op(op), b(op->getLoc(), op) {}

  LogicalResult run() {
    Attribute affinity = op->getAttr("affinity");
    if (auto transfer = dyn_cast<stream::AsyncTransferOp>(op))
      affinity = transfer.getResultAffinityAttr();
    if (isa<stream::AsyncAllocaOp, stream::AsyncConstantOp, stream::AsyncSplatOp,
            stream::AsyncSliceOp, stream::AsyncTransferOp, stream::AsyncDispatchOp>(op)) {
      FlatSymbolRefAttr global = deviceOf(op, affinity);
      if (!global)
        return failure();
      device = util::GlobalLoadOp::create(b, b.getType<DeviceType>(), global, b.getUnitAttr());
    }
    if (failed(emit()))
      return failure();
    // The last new op is the one that does the work.
    op->getPrevNode()->setDiscardableAttrs(op->getDiscardableAttrDictionary());
    for (auto [old, value] : llvm::zip_equal(op->getResults(), results)) {
      value.setType(old.getType());
      old.replaceAllUsesWith(value);
    }
    op->erase();
    return success();
  }

private:
  LogicalResult emit() {
    bool known = true;
    TypeSwitch<Operation *>(op)
        .Case([&](stream::TensorSizeOfOp op) { results = {checkedSize(op)}; })
        .Case([&](stream::AsyncAllocaOp op) { allocate(op.getResultSize()); })
        .Case([&](stream::AsyncConstantOp op) {
          results = {BufferConstantOp::create(b, device, op.getValue())};
        })
        .Case([&](stream::AsyncSplatOp op) {
          Value buffer = allocate(op.getResultSize());
          BufferFillOp::create(b, op.getValue(), buffer, index(0), op.getResultSize());
        })
        .Case([&](stream::AsyncFillOp op) {
          results = {op.getTarget()};
          BufferFillOp::create(b, op.getValue(), op.getTarget(), op.getOffset(), op.getLength());
        })
        .Case([&](stream::AsyncSliceOp op) {
          Value size = op.getResultSize(), buffer = allocate(size);
          BufferCopyOp::create(b, op.getSource(), op.getOffset(), buffer, index(0), size);
        })
        .Case([&](stream::AsyncUpdateOp op) {
          results = {op.getTarget()};
          BufferCopyOp::create(b, op.getUpdate(), index(0), op.getTarget(), op.getOffset(),
                               op.getUpdateSize());
        })
        .Case([&](stream::AsyncTransferOp op) {
          results = {BufferTransferOp::create(b, op.getSource(), device)};
        })
        .Case([&](stream::AsyncDispatchOp op) { dispatch(op); })
        .Case([&](stream::AsyncLoadOp op) {
          results = {memref::LoadOp::create(b, cell(op.getSource(), op.getOffset(), op.getType()))};
        })
        .Case([&](stream::AsyncStoreOp op) {
          results = {op.getTarget()};
          memref::StoreOp::create(b, op.getValue(),
                                  cell(op.getTarget(), op.getOffset(), op.getValue().getType()));
        })
        .Case([&](stream::ResourceMapOp op) {
          results = {BufferMapOp::create(b, op.getType(), op.getResource(), index(0),
                                         op.getDynamicSizes())};
        })
        .Case([&](stream::ResourceRetainOp op) { BufferRetainOp::create(b, op.getResource()); })
        .Case([&](stream::ResourceReleaseOp op) { BufferReleaseOp::create(b, op.getResource()); })
        .Case([&](stream::ResourceMakeWritableOp op) {
          results = {BufferMakeWritableOp::create(b, op.getResource())};
        })
        .Default([&](Operation *) { known = false; });
    if (!known)
      return op->emitOpError("has no form in hal; the stream phase must run to its end first");
    return success();
  }

  Value index(int64_t value) { return arith::ConstantIndexOp::create(b, value); }

  Value allocate(Value size) {
    return results.emplace_back(BufferAllocateOp::create(b, device, size));
  }

  Value cell(Value buffer, Value offset, Type element) {
    return BufferMapOp::create(b, MemRefType::get({}, element), buffer, offset, ValueRange());
  }

  void dispatch(stream::AsyncDispatchOp op) {
    SmallVector<Value> scalars, bindings;
    for (Value argument : op.getArguments())
      (isa<stream::ResourceType>(argument.getType()) ? bindings : scalars).push_back(argument);
    for (auto [result, size] : llvm::zip_equal(op->getResults(), op.getResultSizes())) {
      if (OpOperand *tied = stream::tiedOperandOf(result))
        results.push_back(tied->get());
      else
        bindings.push_back(allocate(size));
    }
    DeviceDispatchOp::create(b, device, op.getEntryPoint(), scalars, bindings);
  }

  /// A product that wrapped around would let kernels write past a buffer that is too small.
  Value checkedSize(stream::TensorSizeOfOp op) {
    Value size = index(stream::staticBytes(op.getTensorType()).value_or(0)), zero = index(0);
    auto require = [&](arith::CmpIPredicate predicate, Value value, StringRef otherwise) {
      cf::AssertOp::create(b, arith::CmpIOp::create(b, predicate, value, zero), otherwise);
    };
    Value overflow = zero;
    for (Value extent : op.getDims()) {
      require(arith::CmpIPredicate::sge, extent, "a tensor has a negative extent");
      auto product = arith::MulUIExtendedOp::create(b, size, extent);
      size = product.getLow();
      overflow = b.createOrFold<arith::OrIOp>(product.getHigh(), overflow);
    }
    Value sign = arith::ShRUIOp::create(b, size, index(63));
    require(arith::CmpIPredicate::eq, arith::OrIOp::create(b, overflow, sign),
            "a tensor is too large to address");
    return size;
  }

  Operation *op;
  ImplicitLocOpBuilder b;
  Value device;
  SmallVector<Value> results;
};

struct ConvertStreamToHalPass : impl::ConvertStreamToHalPassBase<ConvertStreamToHalPass> {
  void runOnOperation() override {
    AttrTypeReplacer replacer;
    replacer.addReplacement(
        [](stream::ResourceType type) { return BufferType::get(type.getContext()); });
    for (Operation &top : getOperation().getOps()) {
      if (!isa<FunctionOpInterface, util::GlobalOp>(top))
        continue;
      auto lower = [](Operation *op) {
        bool isStream = isa_and_present<stream::StreamDialect>(op->getDialect());
        return WalkResult(isStream ? OpLowering(op).run() : success());
      };
      if (top.walk(lower).wasInterrupted())
        return signalPassFailure();
      replacer.replaceElementsIn(&top, /*replaceAttrs=*/true);
      replacer.recursivelyReplaceElementsIn(&top, /*replaceAttrs=*/false, /*replaceLocs=*/false,
                                            /*replaceTypes=*/true);
    }
  }
};

} // namespace
} // namespace passlens::hal
