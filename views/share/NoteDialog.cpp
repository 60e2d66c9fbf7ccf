#include "views/share/NoteDialog.h"

#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

namespace passlens::views {

using namespace ui;

bool NoteDialog::draw(const DialogContext &context) {
  bool open = true, accepted = context.key == "Ctrl+Enter";
  modal(em(42), em(19), [&](Rect card) {
    card = card.inset(em(1.1f), 0);
    text(card.cutTop(em(2.6f)).cutBottom(em(2)), "Note on " + describePlace(note),
         {Role::Text, Font::Heading, Align::Left, Cut::Middle});
    if (!note.op.empty())
      text(card.cutTop(rowHeight()), note.op, {Role::Weak, Font::Code});
    card.cutTop(em(0.4f));
    Rect buttons = card.cutBottom(em(3.2f));
    TextArea{"What did you find? Leave it empty for a bookmark.", Font::Body,
             !std::exchange(hasBeenDrawn, true)}
        .draw("note", card, draft);
    accepted |= Button{.label = "Save", .look = Button::Look::Primary, .key = "Ctrl+Enter"}.drawIn(
        "save", buttons, Align::Right);
    open &= !Button{.label = "Cancel"}.drawIn("cancel", buttons, Align::Right);
    if (!isNew && Button{.label = "Delete", .icon = Icon::Trash}.drawIn("delete", buttons)) {
      notebook.erase(note.id);
      open = false;
    }
    text(buttons.inset(em(0.5f), 0), error.empty() ? "Ctrl+Enter saves" : error,
         {error.empty() ? Role::Faint : Role::Error, Font::Small, Align::Right});
  });
  return open && !(accepted && accept());
}

bool NoteDialog::accept() {
  error = llvm::toString(cleanNoteText(draft).moveInto(note.text));
  if (!error.empty())
    return false;
  draft = note.text;
  notebook.write(note);
  return true;
}

} // namespace passlens::views
