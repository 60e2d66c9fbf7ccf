#pragma once

#include "views/share/Notebook.h"

namespace passlens::views {

/// Writes, changes or deletes one note.
class NoteDialog : public Dialog {
public:
  NoteDialog(Notebook &notebook, Note note, bool isNew)
      : notebook(notebook), note(std::move(note)), draft(this->note.text), isNew(isNew) {}

  bool draw(const DialogContext &context) override;
  bool takesKey(llvm::StringRef key) const override { return key == "Ctrl+Enter"; }
  void uncovered() override { hasBeenDrawn = false; }
  std::string unsavedWork() const override {
    return draft == note.text ? "" : "What you typed in the note";
  }

private:
  /// Returns whether the text was accepted.
  bool accept();

  Notebook &notebook;
  Note note;
  std::string draft, error;
  bool isNew, hasBeenDrawn = false;
};

} // namespace passlens::views
