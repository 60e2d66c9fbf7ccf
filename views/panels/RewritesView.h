// The selected step as its single rewrites, each with its diff.
#pragma once

#include "views/panels/DiffView.h"
#include "views/panels/PickList.h"

namespace passlens::views {

class RewritesView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;

private:
  std::shared_ptr<const RewriteList> shown;
  PickList list;
  DiffView diff;
};

} // namespace passlens::views
