// What a panel shows when it has nothing, is working, or has failed.
#pragma once

#include "core/worker/StepInfo.h"
#include "views/Context.h"

namespace passlens::views {

struct EmptyState {
  /// Without one, a spinner is shown.
  ui::Icon icon = ui::Icon::None;
  std::string title;
  std::string detail;
  /// The next thing to do. Left out while it is disabled.
  std::optional<Command> action;
  ui::Role role = ui::Role::Faint;

  void draw(ui::Rect area, const Actions &actions) const;
};

EmptyState failedState(std::string title, std::string detail,
                       std::optional<Command> action = std::nullopt);

/// Returns whether `loaded` has a value to show. If not, draws that it is working or has failed.
template <typename T>
bool await(const Loaded<T> &loaded, llvm::StringRef activity, ui::Rect area,
           const Actions &actions) {
  if (loaded.working)
    ui::keepAnimating();
  if (!loaded.value)
    (loaded.working ? EmptyState{.title = activity.str()}
                    : failedState("This cannot be shown", loaded.error))
        .draw(area, actions);
  return loaded.value != nullptr;
}

/// Cuts a tinted bar off the top of `area`. `drawButtons` takes its room from the bar's right end.
void drawBanner(ui::Rect &area, llvm::StringRef title, llvm::StringRef detail,
                const char *name = "banner", ui::Icon mark = ui::Icon::Error,
                ui::Role role = ui::Role::Error,
                llvm::function_ref<void(ui::Rect &bar)> drawButtons = nullptr);

ui::Role roleOf(Severity severity);
ui::Icon iconOf(Severity severity);

/// Null if there is none.
const Diagnostic *firstError(const Step &step);

/// Such as "cse crashed". Only for a step that is not ok.
std::string describeFailure(const Step &step);

} // namespace passlens::views
