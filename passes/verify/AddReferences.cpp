#include "passes/hal/DeviceGlobals.h"
#include "passes/hal/Hal.h"
#include "passes/rt/host/RuntimeCalls.h"
#include "passes/stream/Stream.h"
#include "passes/verify/AdjustReference.h"
#include "passes/verify/DescribeKernel.h"
#include "passes/verify/Passes.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace passlens::verification {

#define GEN_PASS_DEF_ADDREFERENCES
#include "passes/verify/Passes.h.inc"

namespace {

// None of the passes that fuse, tile, pack or vectorize. With no parallel loop to share out,
// distributing only completes the kernel's signature.
constexpr StringLiteral toLoops =
    "builtin.module(func.func(passlens-lower-bindings,passlens-guard-kernels),"
    "passlens-bufferize-remainder)";
constexpr StringLiteral toLlvm =
    "builtin.module(func.func(passlens-cpu-distribute-loops),passlens-lower-math),"
    "passlens-cpu-materialize-abi,"
    "builtin.module(expand-strided-metadata,lower-affine,convert-scf-to-cf,"
    "convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)";

OpPassManager onVariants(StringRef pipeline) {
  OpPassManager manager(ModuleOp::getOperationName());
  if (failed(parsePassPipeline(pipeline,
                               manager.nest<hal::ExecutableOp>().nest<hal::ExecutableVariantOp>())))
    llvm::reportFatalInternalError("the codegen passes are not registered");
  return manager;
}

constexpr StringLiteral variantName = "plain";

hal::ExecutableOp copyForCpu(stream::ExecutableOp source, ModuleOp workshop,
                             hal::ExecutableTargetAttr cpu) {
  auto b = ImplicitLocOpBuilder::atBlockEnd(source.getLoc(), workshop.getBody());
  auto executable =
      hal::ExecutableOp::create(b, source.getSymNameAttr(), b.getStringAttr("private"));
  b.createBlock(&executable.getBodyRegion());
  auto variant = hal::ExecutableVariantOp::create(b, variantName, cpu, nullptr);
  b.createBlock(&variant.getBodyRegion());
  for (auto exported : source.getOps<stream::ExecutableExportOp>())
    hal::ExecutableExportOp::create(b, exported.getSymNameAttr(), nullptr, nullptr);
  adjustTensorOps(b.clone(*source.getInnerModule()));
  return executable;
}

/// Without exports, codegen leaves the executable alone. The attribute stops LLVM's vectorizers.
void seal(hal::ExecutableOp executable) {
  executable.walk([](hal::ExecutableExportOp exported) { exported.erase(); });
  executable.walk([](LLVM::LLVMFuncOp function) {
    if (!function.isExternal())
      function.setPassthroughAttr(Builder(function).getStrArrayAttr({"noimplicitfloat"}));
  });
}

struct AddReferencesPass : impl::AddReferencesBase<AddReferencesPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    onVariants(toLoops).getDependentDialects(registry);
    onVariants(toLlvm).getDependentDialects(registry);
    registry.insert<func::FuncDialect, hal::HalDialect, linalg::LinalgDialect>();
  }

  LogicalResult lower(ModuleOp workshop) {
    OpPassManager first = onVariants(toLoops), second = onVariants(toLlvm);
    if (failed(runPipeline(first, workshop)))
      return failure();
    adjustScalarOps(workshop);
    return runPipeline(second, workshop);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<stream::AsyncDispatchOp> dispatches;
    module.walk([&](stream::AsyncDispatchOp dispatch) { dispatches.push_back(dispatch); });
    rt::ModuleSymbols symbols(module);
    auto executableOf = [&](stream::AsyncDispatchOp dispatch) {
      return cast<stream::ExecutableOp>(
          symbols.lookup(dispatch.getEntryPoint().getRootReference()));
    };

    auto b = ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
    auto workshop = ModuleOp::create(b);
    hal::ExecutableTargetAttr cpu = hal::hostCpuTarget(&getContext());
    llvm::MapVector<stream::ExecutableOp, hal::ExecutableOp> references;
    for (stream::ExecutableOp source : llvm::map_range(dispatches, executableOf))
      if (!references.contains(source))
        references[source] = copyForCpu(source, workshop, cpu);
    if (failed(lower(workshop)))
      return signalPassFailure();
    for (auto [source, reference] : references) {
      seal(reference);
      reference->moveAfter(source);
      symbols.name(reference, source.getSymName().str() + "_reference");
    }
    workshop.erase();

    rt::RuntimeCalls calls(symbols);
    for (stream::AsyncDispatchOp dispatch : dispatches) {
      stream::ExecutableOp source = executableOf(dispatch);
      StringAttr name = dispatch.getEntryPoint().getLeafReference();
      auto kernel = source.getInnerModule().lookupSymbol<func::FuncOp>(name);
      auto plain = SymbolRefAttr::get(
          references[source].getSymNameAttr(),
          {FlatSymbolRefAttr::get(&getContext(), variantName), FlatSymbolRefAttr::get(name)});
      b.setLoc(dispatch.getLoc());
      b.setInsertionPoint(dispatch);
      calls.call(b, "verify", {"passlensVerifyNextDispatch"}, {}, {},
                 {{"kernel", plain},
                  {"site", b.getStringAttr(describeDispatch(kernel, dispatch.getLoc()))}});
    }
  }
};

} // namespace
} // namespace passlens::verification
