// The function to run and its inputs, beside what came of it.
#pragma once

#include "views/Panels.h"
#include "views/code/PlainTextView.h"
#include "views/panels/ResultTable.h"
#include "views/panels/RunTimeline.h"

namespace passlens::views {

class RunView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;

private:
  void drawForm(ui::Rect &column, llvm::ArrayRef<EntryPoint> functions, const Context &context);
  void drawOutcome(ui::Rect area, const Context &context);
  void drawResults(ui::Rect area, const RunOutcome &outcome, const Context &context);
  /// Draws the choice of what to show, and gives it.
  const RunOutcome &drawTabs(ui::Rect &area, const RunResults &all);

  enum class Page : uint8_t { Table, HeatMap, Timeline };
  Page page = Page::Table;
  /// Of two devices: 0 for their difference, or else which one.
  size_t side = 0;
  RunTimeline timeline;
  ui::PageScroll form;
  ResultTable results;
  PlainTextView printed;
  /// Which of the two gets the keyboard when there are both.
  bool printedInFocus = false;
};

} // namespace passlens::views
