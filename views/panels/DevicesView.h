// The devices at the selected step, and what is placed on each.
#pragma once

#include "views/Panels.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class DevicesView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;

private:
  void drawDevices(ui::Rect area, const Context &context);
  void drawPlacements(ui::Rect area, const Context &context);
  void drawPlacement(size_t index, ui::Rect row, const Context &context) const;
  void drawTransfer(size_t index, ui::Rect row, const Context &context) const;
  void drawBoundary(size_t index, ui::Rect row, const Context &context) const;
  void deviceBadge(ui::Rect &row, llvm::StringRef name) const;

  std::shared_ptr<const StepDevices> shown;
  ui::PageScroll cards;
  ui::RowScroll rows;
};

} // namespace passlens::views
