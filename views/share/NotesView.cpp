#include "views/share/NotesView.h"

#include "core/support/Utf8.h"
#include "views/Format.h"
#include "views/States.h"
#include "views/share/NoteDialog.h"
#include "views/share/ShareCommands.h"

#include "llvm/Support/Path.h"

namespace passlens::views {

using namespace ui;

namespace {

std::string shorten(llvm::StringRef text, size_t bytes) {
  if (text.size() <= bytes)
    return text.str();
  while (bytes > 0 && isContinuation(text[bytes]))
    --bytes;
  return text.take_front(bytes).str() + "…";
}

struct Columns {
  explicit Columns(Rect row) {
    row = row.inset(em(0.8f), 0);
    mark = row.cutLeft(em(1)).cutTop(rowHeight());
    row.cutLeft(em(0.45f));
    place = row.cutLeft(std::min(em(14), row.width() / 3)).cutTop(rowHeight());
    edit = row.cutRight(em(2)).cutTop(rowHeight());
    body = row.inset(em(0.6f), 0);
  }
  Rect mark, place, body, edit;
};

float heightOf(const Note &note, float width) {
  float text = note.text.empty() ? 0 : paragraphHeight(shownText(note), width) + em(0.3f);
  return std::max(rowHeight(), text + (note.op.empty() ? 0 : rowHeight()));
}

} // namespace

Icon iconOf(const Note &note) { return note.text.empty() ? Icon::Bookmark : Icon::Note; }

std::string shownText(const Note &note) { return shorten(note.text, 1200); }

std::string headline(const Note &note) {
  llvm::StringRef line = llvm::StringRef(note.text.empty() ? note.op : note.text).split('\n').first;
  return line.empty() ? "Bookmark on " + describePlace(note) : shorten(line, 100);
}

Request requestToShow(const Note &note) {
  return note.line ? Request(GoToLine{note.step, *note.line}) : GoToStep{note.step};
}

void NotesView::decorate(Tab &tab, const Context &context) {
  if (!notebook.notes().empty())
    tab.badge = formatShortCount(notebook.notes().size());
  tab.badgeRole = notebook.unsavedCount() ? Role::Warning : Role::Weak;
}

void NotesView::draw(Rect area, const Context &context) {
  Panel panel("notes", area);
  llvm::ArrayRef<Note> notes = notebook.notes();
  if (!context.model.historySymbol.empty())
    return EmptyState{Icon::Bookmark, "Notes are on the whole module", "", Command::SymbolHistory}
        .draw(area, context);
  if (notes.empty())
    return EmptyState{Icon::BookmarkOutline, "K bookmarks the selected op or step", "", kWriteNote}
        .draw(area, context);
  drawSide(area.cutRight(em(9.5f)), context);

  Note here{.step = context.selection.step, .line = context.selection.cursor};
  size_t nearest = llvm::lower_bound(notes, here, comesBefore) - notes.begin();
  if (std::exchange(followed, nearest) != nearest)
    scroll.reveal(std::min(nearest, notes.size() - 1));
  area.cutTop(em(0.25f));
  context.scrollByKeys(scroll, area.height());
  scroll.draw(
      area, notes.size(),
      [&](size_t index) { return heightOf(notes[index], Columns(area).body.width()); },
      [&](size_t index, Rect box) { drawRow(index, box, context); });
}

void NotesView::drawSide(Rect side, const Context &context) const {
  fill(side.cutLeft(hairline()), Role::Border);
  side = side.inset(em(0.5f), em(0.2f));
  Rect buttons = side.cutTop(controlHeight() + em(0.2f));
  context.iconButton(kWriteNote, buttons);
  context.iconButton(kPreviousNote, buttons);
  context.iconButton(kNextNote, buttons);
  bool isUnsaved = notebook.unsavedCount() && !notebook.isSaving();
  if (isUnsaved)
    context.iconButton(Command::SaveTrace, buttons, Align::Right);
  std::string state = isUnsaved ? formatCount(notebook.unsavedCount(), "note") + " not saved"
                      : notebook.isSaving() ? "Saving…"
                      : notebook.home().empty()
                          ? ""
                          : "Saved in " + llvm::sys::path::filename(notebook.home()).str();
  text(side.cutTop(rowHeight()).inset(em(0.3f), 0), state,
       {isUnsaved ? Role::Warning : Role::Faint, Font::Small, Align::Left, Cut::Middle});
}

void NotesView::drawRow(size_t index, Rect box, const Context &context) {
  const Note &note = notebook.notes()[index];
  Columns columns(box);
  bool edits = Button{.icon = Icon::Edit, .look = Button::Look::Flat, .tip = "Edit or delete"}.draw(
      {"edit", index}, columns.edit);
  bool isHere =
      note.step == context.selection.step && (!note.line || note.line == context.selection.cursor);
  Interaction mouse = listRow({"note", index}, box.inset(em(0.4f), 0), isHere);
  if (edits || mouse.doubleClicked)
    host.showDialog(std::make_unique<NoteDialog>(notebook, note, /*isNew=*/false));
  else if (mouse.clicked)
    context.request(requestToShow(note));
  if (mouse.hovered)
    tooltip(describePlace(note));

  icon(columns.mark, iconOf(note), kNoteRole);
  if (note.isAdrift)
    badge(columns.place, "adrift", Role::Warning, Align::Right);
  if (note.line)
    textIn(columns.place, "line " + formatCount(*note.line + 1),
           {Role::Faint, Font::Small, Align::Right});
  textIn(columns.place, std::to_string(note.step), {Role::Faint, Font::Small});
  text(columns.place, note.pass, {Role::Weak, Font::Body, Align::Left, Cut::Start});
  if (!note.text.empty()) {
    columns.body.cutTop(em(0.15f));
    paragraph(columns.body, shownText(note));
  }
  if (!note.op.empty())
    text(columns.body.cutTop(rowHeight()), note.op, {Role::Weak, Font::Code});
}

} // namespace passlens::views
