// The function to run and its inputs, beside what came of it.
#pragma once

#include "views/Panels.h"
#include "views/code/PlainTextView.h"
#include "views/panels/ResultTable.h"

namespace passlens::views {

class RunView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;

private:
  void drawForm(ui::Rect &column, llvm::ArrayRef<EntryPoint> functions, const Context &context);
  void drawOutcome(ui::Rect area, const Context &context);

  ui::PageScroll form;
  ResultTable results;
  PlainTextView printed;
  /// Which of the two gets the keyboard when there are both.
  bool printedInFocus = false;
};

} // namespace passlens::views
