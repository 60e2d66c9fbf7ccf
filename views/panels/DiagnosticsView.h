// The errors, warnings and remarks of all steps. Each leads to its line.
#pragma once

#include "views/Panels.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class DiagnosticsView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;
  void decorate(ui::Tab &tab, const Context &context) override;

private:
  struct Row {
    size_t step;
    const Diagnostic *diagnostic;
    bool isNote;
  };

  void list(const Model &model);
  void drawRow(size_t index, ui::Rect box, const Context &context);

  /// Keeps the rows' diagnostics alive.
  std::vector<std::shared_ptr<const Step>> listed;
  std::vector<Row> rows;
  size_t count = 0;
  Severity worst = Severity::Note;
  std::optional<size_t> picked, followedStep;
  ui::RowScroll scroll;
};

} // namespace passlens::views
