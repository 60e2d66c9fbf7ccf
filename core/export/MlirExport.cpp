#include "core/export/MlirExport.h"

#include "core/notes/Notes.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

#include "llvm/Support/FileSystem.h"

namespace passlens {
namespace {

constexpr size_t maxNameLength = 100;

} // namespace

std::string exportName(const Step &step, llvm::StringRef extension) {
  std::string name = step.pass.label().substr(0, maxNameLength);
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c) && c != '-'; }, '_');
  return llvm::formatv("{0:D3}-{1}{2}", step.index, name, extension);
}

llvm::Error exportModule(const Extract &extract, const Step &step, llvm::raw_ostream &out) {
  if (llvm::Error error = step.print(out))
    return error;
  if (llvm::ArrayRef<Note> notes = notesOn(extract.notes, step.index, step.index); !notes.empty())
    printNoteComments(notes, "//", out << '\n');
  return llvm::Error::success();
}

llvm::Error exportFolder(const Extract &extract, StepRange steps, llvm::StringRef folder,
                         llvm::StringRef extension,
                         llvm::function_ref<llvm::Error(const Step &, llvm::raw_ostream &)> print) {
  if (folder == "-" || (llvm::sys::fs::exists(folder) && !llvm::sys::fs::is_directory(folder)))
    return makeError("several steps need a folder, and '{0}' is not one; name another, or choose "
                     "one step with --step",
                     folder);
  auto pathOf = [&](const Step &step) { return folder.str() + "/" + exportName(step, extension); };
  for (const auto &step : steps) {
    if (llvm::Error error = checkNotAnInput(pathOf(*step), extract.inputs))
      return error;
    // The trace chooses these names, so a link that came with it could lead anywhere.
    if (llvm::sys::fs::is_symlink_file(pathOf(*step)))
      return makeError("'{0}' is a link, which could lead out of the folder; remove it, or name "
                       "another folder",
                       pathOf(*step));
  }
  if (std::error_code cause = llvm::sys::fs::create_directories(folder, /*IgnoreExisting=*/true,
                                                                llvm::sys::fs::all_all))
    return makeError("cannot make the folder '{0}': {1}", folder, cause.message());
  for (const auto &step : steps) {
    if (llvm::Error error = extract.reach(*step))
      return error;
    if (llvm::Error error = writeFile(pathOf(*step), extract.inputs,
                                      [&](llvm::raw_ostream &out) { return print(*step, out); }))
      return error;
  }
  return llvm::Error::success();
}

} // namespace passlens
