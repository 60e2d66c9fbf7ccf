#include "core/export/MlirExport.h"

#include "core/notes/Notes.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace passlens {
namespace {

constexpr size_t maxNameLength = 100;

/// A folder is read as one run, so the steps of two must not mix in it.
llvm::Error checkNoOtherRun(const TraceView &trace, llvm::StringRef folder,
                            llvm::StringRef extension) {
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    llvm::StringRef name = llvm::sys::path::filename(entry->path()), number = name.split('-').first;
    size_t index = 0;
    if (!name.ends_with(extension) || number.size() < 3 || number.getAsInteger(10, index))
      continue;
    bool isOurs = index < trace.steps.size() ? name == exportName(*trace.steps[index], extension)
                                             : index < trace.info->plan.size();
    if (!isOurs)
      return makeError("'{0}' is a step of another run; remove that run's files, or name another "
                       "folder",
                       entry->path());
  }
  return llvm::Error::success();
}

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
  if (llvm::Error error = checkNoOtherRun(*extract.trace, folder, extension))
    return error;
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
