#include "core/export/Extract.h"

#include "core/notes/Notes.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

namespace passlens {

llvm::ArrayRef<Note> Extract::chosenNotes() const { return notesOn(notes, first, last); }

llvm::Error Extract::reach(const Step &step) const {
  if (onProgress && !onProgress(step, static_cast<double>(step.index - first) / steps().size()))
    return makeError("the export was cancelled");
  return llvm::Error::success();
}

void Extract::remark(const std::string &text) const {
  if (onRemark)
    onRemark(text);
}

void printNoteComments(llvm::ArrayRef<Note> notes, llvm::StringRef lead, llvm::raw_ostream &out) {
  for (const Note &note : notes) {
    std::string text =
        terminalSafe((note.text.empty() ? "Bookmark on " : "Note on ") + describePlace(note) +
                     (note.text.empty() ? "" : ":\n") + note.text);
    // The bar keeps a line such as `-----` from becoming a marker that splits the file.
    llvm::ListSeparator bar("| ");
    for (llvm::StringRef line : llvm::split(text, '\n'))
      out << lead << ' ' << bar << line << '\n';
  }
}

} // namespace passlens
