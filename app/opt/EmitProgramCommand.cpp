#include "app/opt/EmitProgramCommand.h"

#include "app/opt/Input.h"
#include "core/support/Errors.h"
#include "passes/program/EmitProgram.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/Timing.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"

namespace passlens {

using namespace mlir;

namespace {

int refuse(const Twine &message) {
  llvm::errs() << "passlens-opt: error: " << message << '\n';
  return exitUsage;
}

} // namespace

int emitProgramCommand(StringRef input, StringRef output, const DialectRegistry &registry,
                       const MlirOptMainConfig &config) {
  if (llvm::sys::fs::equivalent(input, output))
    return refuse("the program would replace its module '" + input + "'; choose another name");
  auto file = readInput(input);
  if (!file)
    return refuse(toString(file.takeError()));
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(*file), {});

  MLIRContext context(registry);
  context.allowUnregisteredDialects();
  context.printOpOnDiagnostic(false);
  SourceMgrDiagnosticHandler diagnostics(*sources, &context);
  DefaultTimingManager timing;
  applyDefaultTimingManagerCLOptions(timing);
  TimingScope total = timing.getRootScope();

  PassManager passes(&context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
  passes.enableVerifier(config.shouldVerifyPasses());
  passes.enableTiming(total);
  if (failed(applyPassManagerCLOptions(passes)) || failed(config.setupPassPipeline(passes)))
    return exitUsage;

  TimingScope parsing = total.nest("Parser");
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, &context);
  parsing.stop();
  if (!module || failed(passes.run(*module)) ||
      (!config.shouldVerifyPasses() && failed(verify(*module))))
    return exitFailure;
  TimingScope generating = total.nest("Code generation");
  return succeeded(emitProgram(*module, output)) ? exitSuccess : exitFailure;
}

} // namespace passlens
