#include "core/sources/Compiler.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace passlens::logs {

std::vector<std::string> withDumpFlags(std::vector<std::string> command) {
  auto has = [&](llvm::StringRef flag) {
    return llvm::any_of(command, [&](llvm::StringRef word) { return word.contains(flag); });
  };
  if (has("-mlir-print-ir-after") || has("-mlir-print-ir-before"))
    return command;

  // The tool is the first word that does not just run another, as `env` and `timeout` do.
  auto tool = llvm::find_if(command, [](llvm::StringRef word) {
    bool isWrapper = llvm::is_contained({"env", "nice", "time", "timeout", "stdbuf", "ccache"},
                                        llvm::sys::path::filename(word));
    return !isWrapper && word.find_first_of("-0123456789") != 0 && !word.contains('=');
  });
  llvm::StringRef name = tool == command.end() ? "" : llvm::sys::path::filename(*tool);
  if (name.starts_with("python") || name.starts_with("pytest") || name.ends_with(".py")) {
    // Triton compiles inside Python, and skips the kernels that are in its cache.
    command.insert(command.begin(), {"env", "MLIR_ENABLE_DUMP=1", "TRITON_ALWAYS_COMPILE=1"});
    return command;
  }

  // Before dumps show the input and the pass that crashes; After dumps are needed only for changes.
  // One thread keeps the passes in order.
  bool isFlang = name.starts_with("flang");
  std::vector<std::string> flags;
  for (llvm::StringRef flag : {"--mlir-print-ir-before-all", "--mlir-print-ir-after-all",
                               "--mlir-print-ir-after-change", "--mlir-disable-threading"}) {
    if (has(flag.drop_front()))
      continue;
    if (isFlang)
      flags.emplace_back("-mmlir");
    flags.emplace_back(flag);
  }
  // After a `--` of the tool's own they would be file names.
  command.insert(std::find(tool, command.end(), "--"), flags.begin(), flags.end());
  return command;
}

llvm::Expected<std::unique_ptr<ChildProcess>> startCompiler(llvm::ArrayRef<std::string> command,
                                                            Stream output) {
  std::vector<std::string> words = withDumpFlags(command);
  return ChildProcess::start(words.front(), llvm::ArrayRef(words).drop_front(),
                             {.output = output, .inheritInput = !isatty(STDIN_FILENO)});
}

} // namespace passlens::logs
