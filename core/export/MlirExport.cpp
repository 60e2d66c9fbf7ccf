#include "core/export/MlirExport.h"

#include "core/support/Errors.h"
#include "core/support/Files.h"

#include "llvm/Support/FileSystem.h"

namespace passlens {
namespace {

constexpr size_t maxNameLength = 100;

} // namespace

std::string exportName(const Step &step) {
  std::string name = step.pass.label().substr(0, maxNameLength);
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c) && c != '-'; }, '_');
  return llvm::formatv("{0:D3}-{1}.mlir", step.index, name);
}

llvm::Error exportFolder(StepRange steps, llvm::StringRef folder,
                         llvm::ArrayRef<std::string> inputs) {
  if (folder == "-" || (llvm::sys::fs::exists(folder) && !llvm::sys::fs::is_directory(folder)))
    return makeError("several steps need a folder, and '{0}' is not one; name another, or choose "
                     "one step with --step",
                     folder);
  auto pathOf = [&](const Step &step) { return folder.str() + "/" + exportName(step); };
  for (const auto &step : steps)
    if (llvm::Error error = checkNotAnInput(pathOf(*step), inputs))
      return error;
  if (std::error_code cause = llvm::sys::fs::create_directories(folder, /*IgnoreExisting=*/true,
                                                                llvm::sys::fs::all_all))
    return makeError("cannot make the folder '{0}': {1}", folder, cause.message());
  for (const auto &step : steps)
    if (llvm::Error error = writeFile(pathOf(*step), inputs,
                                      [&](llvm::raw_ostream &out) { return step->print(out); }))
      return error;
  return llvm::Error::success();
}

} // namespace passlens
