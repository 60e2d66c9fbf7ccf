#include "passes/catalog/Trials.h"

#include "core/support/Errors.h"
#include "core/support/Process.h"
#include "passes/catalog/Placement.h"
#include "passes/catalog/RegisteredPasses.h"
#include "passes/recorder/Confinement.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Threading.h"

#include <fcntl.h>
#include <fstream>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

using namespace mlir;

namespace passlens::inspection {
namespace {

/// The exit status of a child whose answer is complete. A pass that calls exit() will have another.
constexpr int answered = 93;

std::string print(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream, OpPrintingFlags().assumeVerified());
  return text;
}

llvm::json::Value verdict(StringRef argument, StringRef pipeline, StringRef outcome,
                          std::string detail = "", std::string text = "") {
  return llvm::json::Object{{"argument", argument.str()},
                            {"pipeline", pipeline.str()},
                            {"outcome", outcome},
                            {"detail", std::move(detail)},
                            {"text", std::move(text)}};
}

/// Without a limit of the user's, a pass may add 2 GiB, and 8 times what is resident now.
rlimit addressSpaceLimit(double gibibytes) {
  double mappedPages = 0, residentPages = 0, page = getpagesize();
  std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
  double room = gibibytes ? gibibytes * 0x1p30 : 0x1p31 + 8 * residentPages * page;
  auto bytes = static_cast<rlim_t>(std::min(mappedPages * page + room, 0x1p62));
  return {bytes, bytes};
}

class Trials {
public:
  Trials(ModuleOp module, const TrialLimits &limits, raw_ostream &out)
      : module(module), text(print(module)), fingerprint(module), placement(module),
        seconds(std::min(limits.seconds, 1e9)), memory(addressSpaceLimit(limits.gibibytes)),
        out(out) {}

  llvm::Error run(ArrayRef<std::string> arguments) {
    send(llvm::json::Object{{"text", StringRef(text)}, {"count", arguments.size()}});
    size_t processors = llvm::hardware_concurrency().compute_thread_count();
    for (const std::string &argument : arguments) {
      if (running.size() >= processors)
        collect();
      if (llvm::Error error = start(argument))
        return error;
    }
    while (!running.empty())
      collect();
    return llvm::Error::success();
  }

private:
  struct Child {
    std::string argument, pipeline;
    Descriptor answer;
  };

  void send(const llvm::json::Value &line) {
    out << line << '\n';
    out.flush();
  }

  llvm::Error start(const std::string &argument) {
    OpPassManager instance = instantiate(argument);
    std::vector<std::string> pipelines;
    if (!instance.empty())
      pipelines = placement.pipelinesFor(*instance.begin());
    if (pipelines.empty()) {
      send(verdict(argument, argument, "unchanged"));
      return llvm::Error::success();
    }
    Descriptor answer(memfd_create("answer", MFD_CLOEXEC));
    pid_t parent = getpid(), child = answer ? fork() : -1;
    if (child < 0)
      return makeError("cannot start a process for '{0}': {1}", argument, llvm::sys::StrError());
    if (child == 0) {
      std::string refusal = llvm::toString(confine(parent));
      llvm::raw_fd_ostream(answer.get(), /*shouldClose=*/false)
          << (refusal.empty() ? attempt(argument, pipelines)
                              : verdict(argument, argument, "failed", refusal));
      _exit(answered);
    }
    running[child] = {argument, pipelines.front(), std::move(answer)};
    return llvm::Error::success();
  }

  /// The IR may be a stranger's, and some passes write files or start programs as it tells them.
  llvm::Error confine(pid_t parent) const {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
      _exit(exitFailure);
    Descriptor nowhere(open("/dev/null", O_WRONLY));
    dup2(nowhere.get(), STDOUT_FILENO);
    dup2(nowhere.get(), STDERR_FILENO);
    llvm::errs().SetBufferSize(BUFSIZ);
    setrlimit(RLIMIT_AS, &memory);
    auto microseconds = static_cast<int64_t>(std::ceil(seconds * 1e6));
    itimerval timer{.it_value = {microseconds / 1000000, microseconds % 1000000}};
    setitimer(ITIMER_REAL, &timer, nullptr);
    return recorder::confineProcess();
  }

  llvm::json::Value attempt(StringRef argument, ArrayRef<std::string> pipelines) {
    std::string complaint;
    ScopedDiagnosticHandler handler(module.getContext(), [&](mlir::Diagnostic &diagnostic) {
      if (diagnostic.getSeverity() == DiagnosticSeverity::Error && complaint.empty())
        complaint = diagnostic.str();
    });
    for (const std::string &pipeline : pipelines) {
      PassManager passes(module->getName());
      // Most passes touch nothing, and then there is nothing to verify.
      passes.enableVerifier(false);
      if (failed(parsePassPipeline(pipeline, passes)) || failed(passes.run(module)))
        return verdict(argument, pipeline, "failed",
                       complaint.empty() ? "it gave no reason" : complaint);
      if (OperationFingerPrint(module) == fingerprint)
        continue;
      if (failed(verify(module)))
        return verdict(argument, pipeline, "failed", "its result does not verify: " + complaint);
      if (std::string after = print(module); after != text)
        return verdict(argument, pipeline, "changed", "", std::move(after));
    }
    return verdict(argument, pipelines.front(), "unchanged");
  }

  void collect() {
    int status = 0;
    auto ended = running.extract(llvm::sys::RetryAfterSignal(-1, wait, &status));
    if (!ended)
      return;
    const Child &child = ended.mapped();
    ExitStatus how{WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                   WIFSIGNALED(status) ? WTERMSIG(status) : 0};
    auto answer = llvm::MemoryBuffer::getOpenFile(child.answer.get(), "answer", /*FileSize=*/-1);
    if (how.code == answered && answer) {
      out << (*answer)->getBuffer() << '\n';
      out.flush();
    } else if (how.signal == SIGALRM) {
      send(verdict(child.argument, child.pipeline, "hung",
                   llvm::formatv("it did not end within {0:F1} s", seconds)));
    } else {
      send(verdict(child.argument, child.pipeline, "crashed", "it " + how.describe()));
    }
  }

  ModuleOp module;
  std::string text;
  OperationFingerPrint fingerprint;
  Placement placement;
  double seconds;
  rlimit memory;
  raw_ostream &out;
  std::map<pid_t, Child> running;
};

} // namespace

llvm::Error tryPasses(ModuleOp module, std::vector<std::string> arguments,
                      const TrialLimits &limits, raw_ostream &out) {
  auto isUnknown = [](const std::string &argument) { return !mlir::PassInfo::lookup(argument); };
  if (auto unknown = llvm::find_if(arguments, isUnknown); unknown != arguments.end())
    return makeError("there is no single pass '{0}'; 'passlens passes' lists them", *unknown);
  if (arguments.empty()) {
    arguments = listRegisteredArguments();
    llvm::erase_if(arguments, isUnknown);
  }
  return Trials(module, limits, out).run(arguments);
}

} // namespace passlens::inspection
