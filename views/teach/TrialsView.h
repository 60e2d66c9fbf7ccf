// The passes that would change the selected step, each with its diff.
#pragma once

#include "views/panels/DiffView.h"
#include "views/panels/PickList.h"
#include "views/teach/TrialRun.h"

namespace passlens::views {

class TrialsView : public PanelView {
public:
  explicit TrialsView(TrialRun &run) : run(run) {}

  void draw(ui::Rect area, const Context &context) override;
  void decorate(ui::Tab &tab, const Context &context) override;

private:
  void drawList(ui::Rect &area, const TrialRun::Results &results, const Context &context);
  void drawTrial(ui::Rect area, const catalog::Trial &trial, const Context &context);

  TrialRun &run;
  PickList list;
  DiffView diff;
};

} // namespace passlens::views
