// The panels in the tabs. To add one, write a PanelView and list it in Panels.cpp with its command.
#pragma once

#include "views/Context.h"

namespace passlens::views {

/// It keeps only how it is scrolled and the like, and lives as long as its source is open.
class PanelView {
public:
  virtual ~PanelView() = default;
  virtual void draw(ui::Rect area, const Context &context) = 0;
  /// May put a count on the panel's tab, also while the panel is hidden.
  virtual void decorate(ui::Tab &tab, const Context &context) {}
};

struct PanelInfo {
  /// Shows the panel, and gives its tab a label, icon, tooltip and key.
  Command command;
  Dock dock;
  std::unique_ptr<PanelView> (*create)();
};

/// In the order of their tabs.
llvm::ArrayRef<PanelInfo> panels();
/// Null if the command shows no panel.
const PanelInfo *panelShownBy(Command command);

} // namespace passlens::views
