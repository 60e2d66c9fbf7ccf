#include "core/runtime/ReportOutput.h"
#include "core/runtime/ReportTransport.h"
#include "core/runtime/RunFlags.h"
#include "core/runtime/devices/Devices.h"
#include "core/runtime/execution/Crash.h"
#include "core/runtime/execution/Runner.h"
#include "core/support/Errors.h"
#include "core/support/Limits.h"
#include "core/support/Text.h"

#include <CLI/CLI.hpp>
#include <malloc.h>
#include <unistd.h>

using namespace passlens;
using namespace passlens::runtime;

namespace {

constexpr const char *programName = "passlens-run";

/// A model frees and allocates the same large buffers again and again. By default glibc hands each
/// back to the kernel, and every page then faults anew.
void keepFreedMemory() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
}

/// Sends what the program prints to stderr, and gives a descriptor for the real stdout.
int setStandardOutputAside() {
  int real = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return real;
}

int run(const std::string &path, const RunOptions &options, bool encodeForParent) {
  int output = options.json || encodeForParent ? setStandardOutputAside() : STDOUT_FILENO;
  keepFreedMemory();
  reportCrashes();
  llvm::Expected<RunReport> report = runProgram(path, options);
  std::fflush(stdout);
  if (!report)
    return reportError(programName, report.takeError());

  if (!encodeForParent)
    for (const std::string &failure : report->failures)
      llvm::errs() << "error: " << terminalSafe(failure) << '\n';
  llvm::raw_fd_ostream stream(output, /*shouldClose=*/false, /*unbuffered=*/true);
  stream << (encodeForParent ? encodeReport(*report)
             : options.json  ? reportJson(*report, options)
                             : reportText(*report, options));
  if (std::error_code error = stream.error()) {
    stream.clear_error();
    return reportError(programName, makeError("cannot print the report: {0}", error.message()));
  }
  return encodeForParent || report->passed() ? exitSuccess : exitFailure;
}

} // namespace

int main(int argc, char **argv) {
  limits::reportExhaustion(programName);
  CLI::App app("Runs a program that 'passlens compile' made.", programName);
  std::string path;
  RunOptions options;
  bool encodeForParent = false;
  app.add_option("PROGRAM", path, "The compiled program")->required()->type_name("");
  addRunFlags(app, options);
  addHiddenVerifyFlags(app, options.verify);
  app.add_flag(encodedReportFlag, encodeForParent)->group("");
  app.set_version_flag("--version", std::string(programName) + " " PASSLENS_VERSION);
  auto listDevices = [] {
    llvm::outs() << terminalSafe(Devices(builtinDrivers(0)).describe()) << '\n';
    throw CLI::Success();
  };
  app.add_flag_callback("--devices", listDevices, "Only list this machine's devices")
      ->trigger_on_parse();
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success &help) {
    return app.exit(help);
  } catch (const CLI::ParseError &error) {
    return reportError(programName, makeError("{0}; see --help", error.what()));
  }
  return run(path, options, encodeForParent);
}
