#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/window/Platform.h"
#include "core/runtime/CompiledProgram.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/support/Process.h"
#include "core/support/Text.h"
#include "views/Assets.h"

namespace passlens {
namespace {

using Finding = llvm::Expected<std::string>;

constexpr const char *probe = R"(func.func @main(%x: tensor<4xi32>) -> tensor<4xi32> {
  %y = arith.muli %x, %x : tensor<4xi32>
  return %y : tensor<4xi32>
})";

Finding ask(const char *program, const char *flag) {
  llvm::Expected<std::string> path = findSiblingProgram(program);
  if (!path)
    return path.takeError();
  llvm::Expected<ProcessResult> result = runProcess(*path, {flag});
  if (!result)
    return result.takeError();
  if (!result->status.succeeded())
    return makeError("'{0}' {1}: {2}", *path, result->status.describe(), result->errors);
  return result->output;
}

Finding checkCompiler() {
  Finding version = ask("passlens-opt", "--version");
  if (!version)
    return version.takeError();
  return "MLIR " + llvm::StringRef(*version).split("version ").second.split('\n').first.str();
}

Finding checkAssets() {
  for (const char *folder : {"fonts", "themes", "samples", "catalog"})
    if (std::string path = views::assetPath(folder); !std::filesystem::is_directory(path))
      return makeError("'{0}' is missing", path);
  return views::assetPath("");
}

Finding checkWindow() {
  auto platform = window::Platform::open();
  if (!platform)
    return platform.takeError();
  (*platform)->hide();
  return "opens";
}

/// Compiles, links and runs a kernel, and checks its answer.
Finding checkDevice(const char *kind) {
  auto program = runtime::CompiledProgram::buildText(probe, {.devices = {kind}});
  if (!program)
    return program.takeError();
  auto report = program->run({.inputs = {"4xi32=1,2,3,4"}, .expected = {"4xi32=1,4,9,16"}});
  if (!report)
    return report.takeError();
  if (report->devices.empty())
    return makeError("there is no such device");
  if (!report->passed())
    return makeError("{0}", report->failures.front());
  return "a kernel ran on " + report->devices.front().str();
}

struct Check {
  const char *name;
  /// The others are for a display or a card, which a machine may well lack.
  bool isEssential;
  Finding (*run)();
  const char *remedy;
};

constexpr const char *reinstall = "Install passlens again, whole.";
constexpr Check checks[] = {
    {"compiler", true, checkCompiler, reinstall},
    {"files", true, checkAssets, reinstall},
    {"window", false, checkWindow,
     "The window needs a display and OpenGL 3.2 (Debian: libgl1-mesa-dri). Commands do not."},
    {"devices", true, [] { return ask("passlens-run", "--devices"); }, reinstall},
    {"cpu", true, [] { return checkDevice("cpu"); }, reinstall},
    {"vulkan", false, [] { return checkDevice("vulkan"); },
     "--device vulkan needs a Vulkan 1.2 driver (Debian: libvulkan1, mesa-vulkan-drivers)."},
    {"cuda", false, [] { return checkDevice("cuda"); },
     "--device cuda needs an NVIDIA card and its driver, but no toolkit."},
};

void printLines(const char *status, const char *name, llvm::StringRef text) {
  for (llvm::StringRef line : llvm::split(text.trim(), '\n'))
    llvm::outs() << llvm::formatv("{0,-9}{1,-10}{2}\n", std::exchange(status, ""),
                                  std::exchange(name, ""), terminalSafe(line.trim()));
}

class DoctorCommand : public Command {
  void declare(Arguments &arguments) override { arguments.addFlag("--json", json, "Print JSON"); }

  llvm::Expected<int> run() override {
    bool isWhole = true;
    nlohmann::json results = nlohmann::json::array();
    for (const Check &check : checks) {
      Finding finding = check.run();
      bool passed = bool(finding);
      std::string detail = passed ? *finding : toString(finding.takeError()) + '\n' + check.remedy;
      const char *status = passed ? "ok" : check.isEssential ? "broken" : "missing";
      isWhole &= passed || !check.isEssential;
      results.push_back({{"name", check.name}, {"status", status}, {"detail", detail}});
      if (!json)
        printLines(status, check.name, detail);
    }
    if (json)
      printJson({{"checks", results}});
    return isWhole ? exitSuccess : exitFailure;
  }

  bool json = false;
};

} // namespace

std::unique_ptr<Command> makeDoctorCommand() { return std::make_unique<DoctorCommand>(); }

} // namespace passlens
