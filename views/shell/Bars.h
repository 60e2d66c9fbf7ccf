// The bars above and below the panels.
#pragma once

#include "views/Context.h"
#include "views/model/Jobs.h"

namespace passlens::views {

/// The menus, the stepping buttons if a source is open, and the way into the palette.
void drawTopBar(ui::Rect bar, bool hasSource, const Actions &actions);

struct Status {
  /// The outcome of the last action, and work on a run that is not yet in front.
  std::string notice, activity;
  std::vector<std::shared_ptr<Job>> jobs;
};
/// What is going on, with its progress.
void drawStatusBar(ui::Rect bar, const Status &status, const Context &context);
/// The same while there is no run to tell of.
void drawActivityBar(ui::Rect bar, llvm::StringRef activity, const Actions &actions);

} // namespace passlens::views
