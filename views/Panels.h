// The panels in the tabs. To add one, write a PanelView and give its command a `panel`.
#pragma once

#include "views/Context.h"

namespace passlens::views {

/// It keeps only how it is scrolled and the like, and lives as long as its source is open.
class PanelView {
public:
  virtual ~PanelView() = default;
  virtual void draw(ui::Rect area, const Context &context) = 0;
  /// May put a count on the panel's tab or hide the tab, also while the panel is not in front.
  virtual void decorate(ui::Tab &tab, const Context &context) {}
  /// For the few that go on to the next run when the file has changed: its steps are now others.
  virtual void runReplaced() {}
};

/// Null if the command shows no panel, or that of a feature.
std::unique_ptr<PanelView> createPanel(Command command);

} // namespace passlens::views
