#include "views/panels/OutputView.h"

#include "views/Format.h"
#include "views/States.h"

namespace passlens::views {

void OutputView::draw(ui::Rect area, const Context &context) {
  ui::Panel panel("output", area);
  const auto &step = context.model.steps()[context.selection.step];
  if (step->output.empty())
    return EmptyState{ui::Icon::Terminal, "This step printed nothing"}.draw(area, context);
  lines.draw(area, {step, &step->output}, context);
}

void OutputView::decorate(ui::Tab &tab, const Context &context) {
  if (!context.step().output.empty())
    tab.badge = formatBytes(context.step().output.size());
}

} // namespace passlens::views
