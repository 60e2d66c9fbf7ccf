#include "core/export/PatchExport.h"

#include "core/diff/Output.h"
#include "core/export/MlirExport.h"
#include "core/notes/Notes.h"
#include "core/support/Text.h"

namespace passlens {
namespace {

/// Unlike `Step::changed`, this counts another numbering of values, or a log's aliases.
llvm::Expected<bool> differInText(const Step &before, const Step &after) {
  if (after.changed)
    return true;
  std::string left, right;
  if (llvm::Error error = before.text(Literals::Folded).moveInto(left))
    return error;
  if (llvm::Error error = after.text(Literals::Folded).moveInto(right))
    return error;
  return left != right;
}

llvm::Error printPatch(const Extract &extract, const Step &before, const Step &after,
                       llvm::ArrayRef<Note> notes, llvm::StringRef target, llvm::raw_ostream &out) {
  std::string left, right;
  if (llvm::Error error = before.text(Literals::Full).moveInto(left))
    return error;
  if (llvm::Error error = after.text(Literals::Full).moveInto(right))
    return error;
  // With two names in the header, `patch` would choose the shorter. A tab ends one with spaces.
  std::string name = terminalSafe(target);
  std::ranges::replace_if(name, [](char c) { return c == '\n' || c == '\t' || c == '/'; }, '_');
  name += target.contains(' ') ? "\t" : "";
  std::string patch = diff::rawDiff(left, right, name, name);
  // It refuses comments that no patch follows.
  if (patch.empty())
    extract.remark(llvm::formatv("the patch is empty: step {0} has the text of step {1}",
                                 after.index, before.index));
  else
    printNoteComments(notes, "#", out);
  out << patch;
  return llvm::Error::success();
}

} // namespace

llvm::Error exportPatch(const Extract &extract, llvm::StringRef target, llvm::raw_ostream &out) {
  return printPatch(extract, extract.base(), *extract.steps().back(), extract.chosenNotes(), target,
                    out);
}

llvm::Error exportPatchSeries(const Extract &extract, llvm::StringRef folder) {
  StepRange all = extract.trace->steps;
  std::vector<std::shared_ptr<const Step>> changing;
  for (size_t index = extract.base().index + 1; index <= extract.last; ++index) {
    auto differs = differInText(*all[index - 1], *all[index]);
    if (!differs)
      return differs.takeError();
    if (*differs)
      changing.push_back(all[index]);
  }
  if (changing.empty())
    extract.remark("there is no patch: no step changes the text");
  // The notes of a step without a patch go with the next patch, or else with the last.
  size_t unwritten = extract.first;
  auto print = [&](const Step &step, llvm::raw_ostream &out) {
    size_t last = &step == changing.back().get() ? extract.last : step.index;
    return printPatch(extract, *all[step.index - 1], step,
                      notesOn(extract.notes, std::exchange(unwritten, last + 1), last),
                      exportName(extract.base()), out);
  };
  return exportFolder(extract, changing, folder, ".patch", print);
}

} // namespace passlens
