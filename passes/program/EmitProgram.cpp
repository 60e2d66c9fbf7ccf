#include "passes/program/EmitProgram.h"

#include "core/runtime/Abi.h"
#include "passes/pipeline/Pipeline.h"
#include "passes/program/Link.h"
#include "passes/program/ObjectCode.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Threading.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace passlens {

using namespace mlir;

namespace {

/// More parts than threads even out the error in guessing how long each takes.
constexpr unsigned partsPerThread = 2;

LogicalResult verifyLowered(ModuleOp module) {
  // A cast is a symptom, so it is reported only if there is no op to blame.
  Operation *culprit = nullptr;
  module.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    Dialect *dialect = op->getDialect();
    if (dialect && !isa<BuiltinDialect>(dialect) && isa<LLVMTranslationDialectInterface>(dialect))
      return WalkResult::advance();
    bool isCast = isa<UnrealizedConversionCastOp>(op);
    if (!culprit || !isCast)
      culprit = op;
    return isCast ? WalkResult::advance() : WalkResult::interrupt();
  });
  if (!culprit)
    return success();
  return emitError(culprit->getLoc())
         << "cannot generate code for '" << culprit->getName() << "', which the pipeline did not "
         << "lower to the LLVM dialect; add a pass that does, or write it with other ops";
}

/// A pipeline of upstream passes ends in plain LLVM functions, which still need entry points.
LogicalResult addEntryPoints(ModuleOp module) {
  PassManager manager(module.getContext());
  return success(succeeded(parsePassPipeline(llvm::join(hostPhase(), ","), manager)) &&
                 succeeded(manager.run(module)));
}

FailureOr<program::Target> readTarget(ModuleOp module) {
  auto global = module.lookupSymbol<LLVM::GlobalOp>(runtime::manifestSymbol);
  auto text = global ? dyn_cast_if_present<StringAttr>(global.getValueOrNull()) : nullptr;
  llvm::Expected<llvm::json::Value> manifest =
      llvm::json::parse(text ? text.getValue().rtrim('\0') : "");
  if (!manifest)
    return emitError(module.getLoc())
           << "@" << runtime::manifestSymbol << " is damaged: " << toString(manifest.takeError());
  program::Target target;
  llvm::json::Path::Root root;
  llvm::json::ObjectMapper fields(*manifest, root);
  if (!fields || !fields.map("triple", target.triple) || !fields.map("cpu", target.cpu) ||
      !fields.map("features", target.features))
    return emitError(global.getLoc()) << "@" << runtime::manifestSymbol << " names no target";
  return target;
}

} // namespace

FailureOr<program::Target> prepareProgram(ModuleOp module) {
  if (failed(verifyLowered(module)))
    return failure();
  if (!module.lookupSymbol<LLVM::GlobalOp>(runtime::manifestSymbol) &&
      failed(addEntryPoints(module)))
    return failure();
  return readTarget(module);
}

LogicalResult emitProgram(ModuleOp module, StringRef path) {
  FailureOr<program::Target> target = prepareProgram(module);
  if (failed(target))
    return failure();

  MLIRContext *context = module.getContext();
  context->enableMultithreading();
  program::Partition whole = program::partition(module, partsPerThread * context->getNumThreads());
  std::vector<program::ObjectFile> objects(whole.parts.size());
  if (failed(failableParallelForEachN(context, 0, objects.size(), [&](size_t index) {
        LogicalResult compiled = failure();
        if (llvm::Error error = objects[index].write([&](llvm::raw_pwrite_stream &object) {
              compiled = program::compile(whole.parts[index], whole.definitions, *target, object);
            }))
          compiled = emitError(UnknownLoc::get(context)) << toString(std::move(error));
        return compiled;
      })))
    return failure();
  if (llvm::Error error = program::link(objects, path))
    return emitError(UnknownLoc::get(context)) << toString(std::move(error));
  return success();
}

} // namespace passlens
