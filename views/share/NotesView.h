// The list of notes and bookmarks, and how one is shown anywhere.
#pragma once

#include "views/share/Notebook.h"

namespace passlens::views {

constexpr ui::Role kNoteRole = ui::Role::Warning;
ui::Icon iconOf(const Note &note);
/// Its text, or the start of a long one.
std::string shownText(const Note &note);
/// One line: the start of its text, or else its op or its place.
std::string headline(const Note &note);
Request requestToShow(const Note &note);

class NotesView : public PanelView {
public:
  NotesView(Host &host, Notebook &notebook) : host(host), notebook(notebook) {}
  void draw(ui::Rect area, const Context &context) override;
  void decorate(ui::Tab &tab, const Context &context) override;

private:
  void drawSide(ui::Rect side, const Context &context) const;
  void drawRow(size_t index, ui::Rect box, const Context &context);

  Host &host;
  Notebook &notebook;
  std::optional<size_t> followed;
  ui::RowScroll scroll;
};

} // namespace passlens::views
