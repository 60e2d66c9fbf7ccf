#include "passes/catalog/InspectMain.h"

#include "core/support/Errors.h"
#include "core/worker/Inspection.h"
#include "passes/catalog/RegisteredPasses.h"
#include "passes/catalog/Trials.h"
#include "passes/program/MachineCode.h"
#include "passes/recorder/PipelineSteps.h"
#include "passes/recorder/Plugins.h"

#include "mlir/Parser/Parser.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"

#include <chrono>
#include <fcntl.h>
#include <unistd.h>

using namespace mlir;

namespace passlens::inspection {
namespace {

namespace cl = llvm::cl;

struct Request {
  std::string task;
  std::vector<std::string> passPlugins, dialectPlugins, words;
  TrialLimits limits;
};

Request readRequest(int argc, char **argv) {
  static cl::opt<std::string> task("inspect");
  static cl::list<std::string> passPlugins("load-pass-plugin");
  static cl::list<std::string> dialectPlugins("load-dialect-plugin");
  static cl::opt<double> seconds("timeout"), gibibytes("memory-limit");
  static cl::list<std::string> words(cl::Positional);
  cl::ParseCommandLineOptions(argc, argv);
  return {task, passPlugins, dialectPlugins, words, {seconds, gibibytes}};
}

llvm::Error sendMachineCode(ModuleOp module, ArrayRef<std::string> pipelines, raw_ostream &out,
                            const std::string &firstError) {
  PassManager passes(module->getName());
  for (const std::string &pipeline : pipelines)
    if (llvm::Error error = recorder::addPipeline(pipeline, passes))
      return error;
  FailureOr<std::vector<program::Listing>> listings = failure();
  if (succeeded(passes.run(module)))
    listings = program::listMachineCode(module);
  if (failed(listings))
    return makeFailure("{0}", firstError);
  for (program::Listing &listing : *listings)
    out << llvm::json::Value(llvm::json::Object{{"name", std::move(listing.name)},
                                                {"language", listing.language},
                                                {"isKernel", listing.isKernel},
                                                {"text", std::move(listing.text)}})
        << '\n';
  return llvm::Error::success();
}

llvm::Error sendGenericForm(ModuleOp module, raw_ostream &out) {
  std::string text;
  llvm::raw_string_ostream printed(text);
  module->print(printed, OpPrintingFlags().printGenericOpForm());
  out << llvm::json::Value(llvm::json::Object{{"text", std::move(text)}}) << '\n';
  return llvm::Error::success();
}

llvm::Error answer(Request &request, DialectRegistry &registry, raw_ostream &out) {
  std::vector<std::string> builtIn = listRegisteredArguments();
  if (llvm::Error error =
          recorder::loadPlugins(request.dialectPlugins, request.passPlugins, registry))
    return error;
  if (request.task == passesTask)
    return describePasses(builtIn, out);

  auto input = llvm::MemoryBuffer::getSTDIN();
  if (!input)
    return llvm::errorCodeToError(input.getError());
  // Neither is ever destroyed, since taking a large module apart takes long.
  auto *context = new MLIRContext(registry, MLIRContext::Threading::DISABLED);
  auto *firstError = new std::string;
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  context->getDiagEngine().registerHandler([=](mlir::Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() != DiagnosticSeverity::Error || !firstError->empty())
      return;
    if (auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
        place && place.getLine())
      *firstError = llvm::formatv("line {0}: ", place.getLine());
    *firstError += diagnostic.str();
  });
  auto started = std::chrono::steady_clock::now();
  ParserConfig config(context, /*verifyAfterParse=*/request.task != genericTask);
  ModuleOp module = parseSourceString<ModuleOp>((*input)->getBuffer(), config).release();
  if (!module)
    return makeError("passlens-opt cannot read this IR: {0}", *firstError);
  if (request.task == genericTask)
    return sendGenericForm(module, out);
  if (request.task == codeTask)
    return sendMachineCode(module, request.words, out, *firstError);

  std::chrono::duration<double> parsing = std::chrono::steady_clock::now() - started;
  if (!request.limits.seconds)
    request.limits.seconds = 5 + 30 * parsing.count();
  return tryPasses(module, request.words, request.limits, out);
}

} // namespace

void inspectMain(int argc, char **argv, DialectRegistry &registry) {
  llvm::sys::Process::PreventCoreFiles();
  Request request = readRequest(argc, argv);
  // What plugins and passes print must not be taken for an answer.
  llvm::raw_fd_ostream out(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), /*shouldClose=*/false);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  llvm::Error error = answer(request, registry, out);
  out.flush();
  _exit(error ? reportError("passlens-opt", std::move(error)) : exitSuccess);
}

} // namespace passlens::inspection
