// The open run beside another: their steps aligned, and how the IR differs at one of them.
#pragma once

#include "views/panels/DiffView.h"
#include "views/panels/PickList.h"

namespace passlens::views {

class CompareView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;
  void decorate(ui::Tab &tab, const Context &context) override {
    tab.hidden = !context.model.otherRun && !context.enabled(Command::CompareWithOrigin);
  }

private:
  /// Keeps the picked row and the selected step together.
  void followSelection(const Context &context);
  PickList::Row describe(size_t index) const;

  std::shared_ptr<const ComparedRuns> shown;
  size_t followedStep = 0;
  PickList list;
  DiffView diff;
};

} // namespace passlens::views
