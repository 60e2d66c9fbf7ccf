#include "app/opt/EmitProgramCommand.h"
#include "app/opt/Input.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/worker/Channel.h"
#include "core/worker/Inspection.h"
#include "core/worker/LastWords.h"
#include "passes/Registration.h"
#include "passes/catalog/InspectMain.h"
#include "passes/recorder/PipelineSteps.h"
#include "passes/recorder/Statistics.h"
#include "passes/recorder/Symbolizer.h"
#include "passes/recorder/WorkerMain.h"
#include "passes/reduce/ReducerMain.h"
#include "passes/verify/InsertReferences.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace passlens;

namespace {

constexpr llvm::StringLiteral programName = "passlens-opt";

/// The error after MLIR has printed its own diagnostics.
class Diagnosed : public llvm::ErrorInfo<Diagnosed, llvm::StringError> {
public:
  Diagnosed() : ErrorInfo("", llvm::inconvertibleErrorCode()) {}

  static inline char ID; // NOLINT(readability-identifier-naming): ErrorInfo looks for this name.
};

void extendPipeline(const std::string &pipeline, bool withReferences,
                    mlir::MlirOptMainConfig &config) {
  config.setPassPipelineSetupFn([=, flags = config](mlir::PassManager &passes) {
    if (failed(flags.setupPassPipeline(passes)))
      return mlir::failure();
    recorder::reportStatisticsIfAsked(passes);
    llvm::Error error = recorder::addPipeline(pipeline, passes);
    if (!error && withReferences)
      error = verification::insertReferencePasses(passes);
    if (error) {
      reportError(programName, std::move(error));
      return mlir::failure();
    }
    return mlir::success();
  });
}

llvm::Error optimize(const std::string &input, const std::string &output,
                     mlir::DialectRegistry &registry, const mlir::MlirOptMainConfig &config) {
  auto buffer = readInput(input);
  if (!buffer)
    return buffer.takeError();
  return writeFile(output, input, [&](llvm::raw_ostream &out) -> llvm::Error {
    if (failed(mlir::MlirOptMain(out, std::move(*buffer), registry, config)))
      return llvm::make_error<Diagnosed>();
    return llvm::Error::success();
  });
}

} // namespace

int main(int argc, char **argv) {
  if (argc == 2 && argv[1] == symbolizeFlag)
    return recorder::symbolizeMain();
  mlir::DialectRegistry registry;
  registerEverything(registry);
  if (argc == 2 && argv[1] == workerFlag)
    recorder::workerMain(registry);
  if (argc > 1 && llvm::StringRef(argv[1]).starts_with(inspection::flag))
    inspection::inspectMain(argc, argv, registry);
  if (argc == 2 && argv[1] == reducerFlag)
    return reduce::reducerMain(registry);

  llvm::cl::opt<std::string> program(
      "emit-program", llvm::cl::value_desc("filename"),
      llvm::cl::desc("Generate code for passlens-run instead of printing the result"));
  llvm::cl::opt<std::string> pipeline(
      "pipeline", llvm::cl::desc("Passes to run after any others, as passlens takes them"));
  llvm::cl::opt<bool> withReferences(
      "with-references", llvm::cl::desc("Add the plain kernels that 'passlens verify' runs"));
  auto [input, output] = mlir::registerAndParseCLIOptions(argc, argv, programName, registry);
  auto config = mlir::MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, input, output, registry));

  llvm::InitLLVM init(argc, argv);
  // LLVM's own message asks for a report to LLVM, though the pass may be ours or a plugin's.
  llvm::setBugReportMsg(
      "passlens-opt crashed. 'passlens steps' with the same pipeline names the pass.\n");
  extendPipeline(pipeline, withReferences, config);
  if (!program.empty())
    return emitProgramCommand(input, program, registry, config);
  llvm::Error error = optimize(input, output, registry, config);
  if (!error)
    return exitSuccess;
  // Any failure is 1, as with `mlir-opt`.
  if (error.isA<Diagnosed>())
    llvm::consumeError(std::move(error));
  else
    reportError(programName, std::move(error));
  return exitFailure;
}
