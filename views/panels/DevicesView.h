// The devices at the selected step, and what is placed on each.
#pragma once

#include "core/devices/Lookup.h"
#include "views/Panels.h"
#include "views/devices/WhatIfView.h"

namespace passlens::views {

class DevicesView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;

private:
  enum class List : uint8_t { Operations, Transfers, Boundaries, Devices };

  void follow(std::shared_ptr<const devices::Report> report, const Context &context);
  void choose(const devices::Placement *placement);
  void drawDevices(ui::Rect area, const Context &context);
  void drawCard(ui::Rect &column, size_t index, const Context &context);
  void drawHeader(ui::Rect bar, const Context &context);
  void drawPlacements(ui::Rect area, const Context &context);
  void drawPlacement(size_t index, ui::Rect row, const Context &context);
  void drawTransfer(size_t index, ui::Rect row, const Context &context) const;
  void drawBoundary(size_t index, ui::Rect row, const Context &context) const;
  void drawChain(ui::Rect area, const Context &context);
  void drawPins(ui::Rect &bar);

  std::shared_ptr<const devices::Report> shown;
  /// The step that `shown` is of.
  size_t step = 0;
  size_t unplaced = 0, differing = 0;
  List list = List::Operations;
  /// The devices are then one of the lists, and have no pane beside them.
  bool isNarrow = false;
  std::optional<uint32_t> cursorSeen;
  /// From the op that the user asked about to its cause. It points into `shown`.
  std::vector<devices::Link> chain;
  std::optional<WhatIfView> whatIf;
  ui::PageScroll cards;
  ui::RowScroll rows, links;
};

} // namespace passlens::views
