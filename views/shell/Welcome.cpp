#include "views/shell/Welcome.h"

#include "llvm/Support/Path.h"

namespace passlens::views {

using namespace ui;

namespace {

void drawFile(Rect &column, Id id, llvm::StringRef file, llvm::StringRef detail, Cut cut,
              const Actions &actions) {
  Rect row = column.cutTop(em(2.9f));
  Interaction mouse = listRow(id, row, false);
  if (mouse.clicked)
    actions.request(OpenFile{file.str()});
  row = row.inset(em(0.6f), em(0.25f));
  if (mouse.hovered && textWidth(detail, Font::Small) > row.width() - em(1.7f))
    tooltip(detail);
  icon(row.cutLeft(em(1.1f)), Icon::CodeFile, Role::Accent);
  row.cutLeft(em(0.6f));
  text(row.cutTop(em(1.25f)), llvm::sys::path::filename(file));
  text(row, detail, {Role::Weak, Font::Small, Align::Left, cut});
}

void drawHeading(Rect &column, llvm::StringRef title) {
  Rect row = column.cutTop(em(2)).inset(em(0.6f), 0);
  textIn(row, title, {Role::Text, Font::Bold});
  fill(row.centered(row.width(), hairline()), Role::Border);
}

void drawIntroduction(Rect &column, const Actions &actions) {
  text(column.cutTop(em(3)).inset(em(0.6f), 0), "passlens", {Role::Text, Font::Title});
  text(column.cutTop(em(1.8f)).inset(em(0.6f), 0),
       "Step through an MLIR pipeline, see what each pass does, and run the result.", {Role::Weak});
  Rect row = column.cutTop(em(3.4f)).inset(em(0.6f), 0);
  actions.button(Command::Open, commandButton(Command::Open, Button::Look::Primary), row);
  keyCap(row, info(Command::Open).key);
  row.cutLeft(em(0.4f));
  actions.button(Command::RecordCompiler, commandButton(Command::RecordCompiler), row);
  for (const CommandInfo &entry : commands())
    if (entry.offered == CommandInfo::Offered::OnWelcome)
      actions.button(entry.command, commandButton(entry.command), row);
  row.cutLeft(em(0.4f));
  text(row, "or drop a module, a trace or a log on this window", {Role::Weak});
}

void drawKeys(Rect &column) {
  drawHeading(column, "Keys");
  for (Command command : {Command::StepForward, Command::StepBack, Command::RunToEnd,
                          Command::RunProgram, Command::Palette}) {
    Rect row = column.cutTop(rowHeight()).inset(em(0.6f), 0);
    keyCap(row, info(command).key, Align::Right);
    text(row, info(command).label, {Role::Weak});
  }
}

} // namespace

void WelcomeView::draw(Rect area, const Suggestions &suggestions, const Actions &actions) {
  Panel panel("welcome", area, Role::Editor);
  scroll.draw(area, em(1.5f), [&](Rect &page) {
    page.cutTop(std::max(0.0f, std::floor((area.height() - em(36)) / 3)));
    page = page.inset(std::max(0.0f, std::floor((page.width() - em(60)) / 2)), 0);
    drawIntroduction(page, actions);

    Rect right = page, left = right.cutLeft(std::floor(page.width() * 0.6f));
    right.cutLeft(em(1.5f));
    drawHeading(left, "Samples");
    for (auto [index, sample] : llvm::enumerate(suggestions.samples))
      drawFile(left, {"sample", index}, sample.path, sample.summary, Cut::End, actions);
    drawHeading(right, "Recent files");
    for (auto [index, file] : llvm::enumerate(suggestions.recentFiles))
      drawFile(right, {"recent", index}, file, llvm::sys::path::parent_path(file), Cut::Start,
               actions);
    if (suggestions.recentFiles.empty())
      text(right.cutTop(em(2)).inset(em(0.6f), 0), "The files that you open are listed here.",
           {Role::Faint});
    right.cutTop(em(0.6f));
    drawKeys(right);
    page.top = std::max(left.top, right.top);
  });
}

} // namespace passlens::views
