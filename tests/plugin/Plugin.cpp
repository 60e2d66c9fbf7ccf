// Passes that misbehave, or that look at what a recorder might disturb. Each acts on `@victim`.
#include "tests/plugin/Trip.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/Passes.h"

#include <csignal>
#include <unistd.h>

using namespace mlir;

namespace {

/// Whether the pass succeeds.
using Deed = bool (*)(Operation *function);

Operation &firstOp(Operation *function) { return function->getRegion(0).front().front(); }

class TestPass : public PassWrapper<TestPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TestPass)

  TestPass(StringRef argument, Deed deed) : argument(argument), deed(deed) {}
  StringRef getArgument() const override { return argument; }
  StringRef getName() const override { return "TestPass"; }

  void runOnOperation() override {
    auto name = getOperation()->getAttrOfType<StringAttr>("sym_name");
    if (name && name == "victim" && !deed(getOperation()))
      signalPassFailure();
  }

private:
  StringRef argument;
  Deed deed;
};

bool fail(Operation *function) {
  firstOp(function).emitOpError("is refused").attachNote(function->getLoc()) << "in here";
  return false;
}

bool breakVerifier(Operation *function) {
  firstOp(function).getResult(0).setType(NoneType::get(function->getContext()));
  return true;
}

bool crash(Operation *) {
  llvm::errs() << "last words\n";
  return std::raise(SIGSEGV) == 0;
}

bool hang(Operation *) {
  while (true)
    pause();
}

bool chatter(Operation *function) {
  llvm::outs() << "to stdout \x1B[31m\n";
  firstOp(function).emitWarning("looks odd");
  return true;
}

bool readLocations(Operation *function) {
  Builder builder(function);
  function->walk([&](Operation *op) {
    op->setAttr("test.copy", LocationAttr(op->getLoc()));
    if (auto place = dyn_cast<FileLineColLoc>(op->getLoc())) {
      op->setAttr("test.line", builder.getI64IntegerAttr(place.getLine()));
      op->setAttr("test.file", place.getFilename());
    } else if (auto name = dyn_cast<NameLoc>(op->getLoc())) {
      op->setAttr("test.name", name.getName());
    }
  });
  return true;
}

/// Changes a resource in place, and no op.
bool scribble(Operation *function) {
  auto constant = firstOp(function).getAttrOfType<DenseResourceElementsAttr>("value");
  ++constant.getRawHandle().getBlob()->getMutableData().front();
  return true;
}

/// Makes the constant 0.75 a thousandth too large, wherever it is.
struct MiscompilePass : PassWrapper<MiscompilePass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MiscompilePass)

  StringRef getArgument() const override { return "test-miscompile"; }

  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      auto value = op->getAttrOfType<FloatAttr>("value");
      if (op->getName().getStringRef() == "arith.constant" && value &&
          value.getValueAsDouble() == 0.75)
        op->setAttr("value", FloatAttr::get(value.getType(), 0.75 * 1.001));
    });
  }
};

void registerPasses() {
  PassRegistration<MiscompilePass>();
  registerTripPasses();
  const std::pair<StringRef, Deed> deeds[] = {
      {"test-fail", fail},
      {"test-fail-silently", [](Operation *) { return false; }},
      {"test-break-verifier", breakVerifier},
      {"test-crash", crash},
      {"test-exit", [](Operation *) -> bool { std::exit(0); }},
      {"test-hang", hang},
      {"test-chatter", chatter},
      {"test-read-locations", readLocations},
      {"test-scribble", scribble},
  };
  for (auto [argument, deed] : deeds)
    registerPass([=] { return std::make_unique<TestPass>(argument, deed); });

  static PassPipelineRegistration<> pipeline("test-pipeline", "", [](OpPassManager &passes) {
    OpPassManager &functions = passes.nest("func.func");
    functions.addPass(createCanonicalizerPass());
    functions.addPass(createCSEPass());
    passes.addPass(createSymbolDCEPass());
    passes.nest("func.func").addPass(createSCCPPass());
  });
}

/// `guest.hello`, whose custom syntax nothing but this plugin can parse.
struct HelloOp : Op<HelloOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HelloOp)
  using Op::Op;
  static StringRef getOperationName() { return "guest.hello"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  static ParseResult parse(OpAsmParser &parser, OperationState &) {
    return parser.parseKeyword("world");
  }
  void print(OpAsmPrinter &printer) { printer << " world"; }
};

struct GuestDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(GuestDialect)
  explicit GuestDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<GuestDialect>()) {
    addOperations<HelloOp>();
  }
  static StringRef getDialectNamespace() { return "guest"; }
};

} // namespace

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "test-plugin", "1",
          [](DialectRegistry *registry) { registry->insert<GuestDialect>(); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "test-plugin", "1", registerPasses};
}
