#include "core/runtime/CompiledProgram.h"

#include "core/runtime/ReportTransport.h"
#include "core/runtime/RunFlags.h"
#include "core/support/DeviceFlags.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/support/PluginPath.h"
#include "core/support/Process.h"
#include "core/support/TargetCpu.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"

#include <csignal>
#include <sys/mman.h>

namespace passlens::runtime {

using llvm::Expected;
using llvm::StringRef;

/// The shared object lives in memory, so nothing is left on disk however we end.
struct CompiledProgram::Files {
  Descriptor program;
};

namespace {

/// An error shows no more than the end of what a program printed before it.
constexpr size_t mostErrorBytes = 4096;

/// Only a pass can tell that `--device` does not fit the module, but it is bad usage all the same.
constexpr llvm::StringLiteral wrongDeviceFlag = "the module declares its own devices (";

std::string pathOf(int descriptor) { return "/dev/fd/" + std::to_string(descriptor); }

/// Runs one of our programs, which finds `program` at `pathOf(ChildProcess::passedDescriptor)`.
Expected<ProcessResult> runSibling(StringRef name, llvm::ArrayRef<std::string> arguments,
                                   const Descriptor &program, ProcessOptions options,
                                   const std::stop_token &stop) {
  Expected<std::string> path = findSiblingProgram(name);
  if (!path)
    return path.takeError();
  options.descriptor = program.get();
  Expected<ProcessResult> result = runProcess(*path, arguments, options, stop);
  if (result && stop.stop_requested())
    return makeFailure("stopped");
  return result;
}

llvm::Error errorOf(StringRef name, const ExitStatus &status, StringRef said) {
  std::string text = said.trim().str(), prefix = name.str() + ": error: ";
  if (size_t start = text.rfind(prefix); start != std::string::npos)
    text.erase(start, prefix.size());
  if (status.signal || text.empty())
    text = (name + " " + status.describe() + "\n" + text).str();
  return status.code == exitUsage ? makeError("{0}", text) : makeFailure("{0}", text);
}

Expected<std::string> pipelineFlag(const BuildOptions &options) {
  if (llvm::Error error = parseDeviceFlags(options.devices).takeError())
    return error;
  if (!options.pipeline.empty() && !options.targetCpu.empty())
    return makeError("--target-cpu is for the built-in pipeline; in yours, put "
                     "passlens-hal-set-target-cpu{{cpu=NAME} before code is generated");
  if (!options.pipeline.empty())
    return "--pipeline=" + options.pipeline;
  llvm::SmallVector<std::string> devices;
  for (const std::string &device : options.devices)
    devices.push_back("{" + device + "}");
  std::vector<std::string> settings;
  // MLIR drops one pair of braces around the whole value, which must not be a single device's.
  if (!devices.empty())
    settings.push_back("devices={" + llvm::join(devices, ",") + "}");
  if (!options.targetCpu.empty()) {
    if (llvm::Error error = checkTargetCpu(options.targetCpu))
      return error;
    settings.push_back("target-cpu=" + options.targetCpu);
  }
  return "--passlens-pipeline=" + llvm::join(settings, " ");
}

Expected<std::vector<std::string>> buildArguments(const BuildOptions &options,
                                                  const std::string &path) {
  Expected<std::string> pipeline = pipelineFlag(options);
  if (!pipeline)
    return pipeline.takeError();
  for (const std::string &plugin :
       llvm::concat<const std::string>(options.passPlugins, options.dialectPlugins))
    protectInput(plugin);
  std::vector<std::string> arguments;
  arguments.reserve(options.dialectPlugins.size() + options.passPlugins.size());
  for (const std::string &plugin : options.dialectPlugins)
    arguments.push_back("--load-dialect-plugin=" + pluginPath(plugin));
  for (const std::string &plugin : options.passPlugins)
    arguments.push_back("--load-pass-plugin=" + pluginPath(plugin));
  if (options.withReferences)
    arguments.emplace_back("--with-references");
  // The built-in passes are tested with the verifier on, and it takes a third of their time. Their
  // result is still verified once.
  bool verifyEach = !options.pipeline.empty() || std::getenv("PASSLENS_VERIFY_EACH");
  arguments.insert(arguments.end(),
                   {*pipeline, verifyEach ? "--verify-each" : "--verify-each=false", "--", path});
  return arguments;
}

std::vector<std::string> runnerArguments(const RunOptions &options) {
  std::vector<std::string> arguments = spellRunFlags(options);
  arguments.push_back(pathOf(ChildProcess::passedDescriptor));
  return arguments;
}

} // namespace

Expected<CompiledProgram> CompiledProgram::compile(std::vector<std::string> arguments,
                                                   StringRef input, const std::stop_token &stop) {
  auto files = std::make_shared<Files>(Descriptor(memfd_create("program", MFD_CLOEXEC)));
  if (!files->program)
    return makeError("cannot hold the program: {0}", llvm::sys::StrError());
  arguments.insert(arguments.begin(), "--emit-program=" + pathOf(ChildProcess::passedDescriptor));
  Expected<ProcessResult> result = runSibling("passlens-opt", arguments, files->program,
                                              {.output = Stream::Merge, .input = input}, stop);
  if (!result)
    return result.takeError();
  if (size_t start = result->errors.find(wrongDeviceFlag);
      start != std::string::npos && !result->status.succeeded())
    return makeError("{0}", StringRef(result->errors).substr(start).split('\n').first);
  if (!result->status.succeeded())
    return errorOf("passlens-opt", result->status,
                   (result->status.code == exitFailure ? "cannot compile the module:\n" : "") +
                       result->errors);
  return CompiledProgram(std::move(files));
}

Expected<CompiledProgram> CompiledProgram::build(StringRef modulePath, const BuildOptions &options,
                                                 const std::stop_token &stop) {
  // A leading @ would name a file of arguments.
  auto arguments =
      buildArguments(options, (modulePath.starts_with("@") ? "./" : "") + modulePath.str());
  if (!arguments)
    return arguments.takeError();
  Expected<std::string> input = modulePath == "-" ? readFile("-") : std::string();
  if (!input)
    return input.takeError();
  return compile(std::move(*arguments), *input, stop);
}

Expected<CompiledProgram> CompiledProgram::buildText(StringRef text, const BuildOptions &options,
                                                     const std::stop_token &stop) {
  auto arguments = buildArguments(options, "-");
  if (!arguments)
    return arguments.takeError();
  return compile(std::move(*arguments), text, stop);
}

Expected<CompiledProgram> CompiledProgram::buildSnapshot(StringRef text,
                                                         const std::stop_token &stop) {
  return compile({"-"}, text, stop);
}

Expected<std::vector<Signature>> CompiledProgram::signatures(const std::stop_token &stop) const {
  Expected<RunReport> report = run({.list = true}, stop);
  if (!report)
    return report.takeError();
  return std::move(report->functions);
}

Expected<RunReport> CompiledProgram::run(const RunOptions &options,
                                         const std::stop_token &stop) const {
  std::vector<std::string> arguments = runnerArguments(options);
  arguments.emplace_back(encodedReportFlag);
  Expected<ProcessResult> result = runSibling("passlens-run", arguments, files->program, {}, stop);
  if (!result)
    return result.takeError();
  if (!result->status.succeeded() || result->output.empty())
    return errorOf("passlens-run", result->status,
                   StringRef(result->errors).take_back(mostErrorBytes));
  Expected<RunReport> report = decodeReport(result->output);
  if (report)
    report->printed = std::move(result->errors);
  return report;
}

Expected<int> CompiledProgram::runInTerminal(const RunOptions &options) const {
  auto readsStandardInput = [](StringRef value) { return value.ends_with("@-") || value == "*-"; };
  Expected<std::string> input =
      llvm::any_of(options.inputs, readsStandardInput) ? readFile("-") : std::string();
  if (!input)
    return input.takeError();
  Expected<ProcessResult> result =
      runSibling("passlens-run", runnerArguments(options), files->program,
                 {Stream::Inherit, Stream::Inherit, *input}, {});
  if (!result)
    return result.takeError();
  if (result->status.signal && result->status.signal != SIGPIPE)
    return errorOf("passlens-run", result->status, "");
  return result->status.signal ? exitFailure : result->status.code;
}

llvm::Error CompiledProgram::save(StringRef path, llvm::ArrayRef<std::string> inputs) const {
  auto bytes = llvm::MemoryBuffer::getFile(pathOf(files->program.get()), /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false);
  if (!bytes)
    return makeError("cannot read the compiled program: {0}", bytes.getError().message());
  return writeFile(path, inputs, [&](llvm::raw_ostream &stream) {
    stream << (*bytes)->getBuffer();
    return llvm::Error::success();
  });
}

} // namespace passlens::runtime
