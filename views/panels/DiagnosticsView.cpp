#include "views/panels/DiagnosticsView.h"

#include "views/Format.h"
#include "views/States.h"

#include "llvm/Support/Path.h"

namespace passlens::views {

using namespace ui;

namespace {

/// A message may quote a whole function. Copying it gives the rest.
constexpr size_t kShownBytes = 1200;

std::string shownMessage(const Diagnostic &diagnostic) {
  return diagnostic.message.size() > kShownBytes ? diagnostic.message.substr(0, kShownBytes) + "…"
                                                 : diagnostic.message;
}

struct Columns {
  Columns(Rect row, bool isNote) {
    row = row.inset(em(0.8f), em(0.15f));
    row.cutLeft(isNote ? em(1.4f) : 0);
    mark = row.cutLeft(em(1)).cutTop(em(1.25f));
    row.cutLeft(em(0.45f));
    origin = row.cutRight(std::min(em(20), row.width() / 3)).cutTop(em(1.25f));
    row.cutRight(em(0.8f));
    message = row;
  }
  Rect mark, message, origin;
};

} // namespace

void DiagnosticsView::list(const Model &model) {
  if (listed.size() > model.steps().size() ||
      !std::equal(listed.begin(), listed.end(), model.steps().begin()))
    *this = {};
  for (size_t index = listed.size(); index < model.steps().size(); ++index)
    for (const Diagnostic &diagnostic : listed.emplace_back(model.steps()[index])->diagnostics) {
      ++count;
      worst = std::min(worst, diagnostic.severity);
      rows.push_back({index, &diagnostic, false});
      for (const Diagnostic &note : diagnostic.notes)
        rows.push_back({index, &note, true});
    }
}

void DiagnosticsView::decorate(Tab &tab, const Context &context) {
  list(context.model);
  if (count > 0)
    tab.badge = formatShortCount(count);
  tab.badgeRole = roleOf(worst);
}

void DiagnosticsView::draw(Rect area, const Context &context) {
  Panel panel("diagnostics", area);
  list(context.model);
  if (rows.empty())
    return EmptyState{Icon::Check, "No step has reported anything"}.draw(area, context);

  size_t step = context.selection.step;
  size_t first =
      llvm::partition_point(rows, [&](const Row &row) { return row.step < step; }) - rows.begin();
  if (std::exchange(followedStep, step) != step && first < rows.size() &&
      rows[first].step == step && (!picked || rows[*picked].step != step)) {
    picked = first;
    scroll.place(first);
  }
  if (context.got(Command::Copy) && picked)
    context.request(CopyText{rows[*picked].diagnostic->str()});

  area.cutTop(em(0.25f));
  context.scrollByKeys(scroll, area.height());
  auto height = [&](size_t index) {
    float width = Columns(area, rows[index].isNote).message.width();
    return std::max(em(1.25f), paragraphHeight(shownMessage(*rows[index].diagnostic), width)) +
           2 * em(0.15f);
  };
  scroll.draw(area, rows.size(), height,
              [&](size_t index, Rect box) { drawRow(index, box, context); });
}

void DiagnosticsView::drawRow(size_t index, Rect box, const Context &context) {
  const Row &row = rows[index];
  const Diagnostic &diagnostic = *row.diagnostic;
  Interaction mouse = listRow({"diagnostic", index}, box.inset(em(0.4f), 0), picked == index);
  if (mouse.clicked) {
    picked = index;
    context.request(diagnostic.line > 0 ? Request(GoToLine{row.step, diagnostic.line - 1})
                                        : GoToStep{row.step});
    context.request(Dock::Bottom);
  }
  if (mouse.hovered)
    tooltip(diagnostic.location.str());

  Columns columns(box, row.isNote);
  icon(columns.mark, iconOf(diagnostic.severity), roleOf(diagnostic.severity));
  paragraph(columns.message, shownMessage(diagnostic), {row.isNote ? Role::Weak : Role::Text});
  if (!row.isNote)
    textIn(columns.origin, "step " + std::to_string(row.step),
           {Role::Weak, Font::Small, Align::Right}, em(0.8f));
  if (const SourceLocation &place = diagnostic.location; place.line > 0)
    text(columns.origin,
         llvm::formatv("{0}:{1}:{2}", llvm::sys::path::filename(place.file), place.line,
                       place.column)
             .str(),
         {Role::Faint, Font::Small, Align::Right, Cut::Start});
}

} // namespace passlens::views
