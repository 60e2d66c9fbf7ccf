#include "views/Context.h"

namespace passlens::views {

const EntryPoint *Selection::functionToRun(llvm::ArrayRef<EntryPoint> entryPoints) const {
  for (llvm::StringRef name : {llvm::StringRef(entryPoint), llvm::StringRef("main")})
    for (const EntryPoint &function : entryPoints)
      if (function.name == name)
        return &function;
  return entryPoints.empty() ? nullptr : &entryPoints.front();
}

std::string Selection::input(const EntryPoint &function, size_t argument) const {
  auto found = inputs.find({function.name, argument});
  return found == inputs.end() ? "" : found->second;
}

void Actions::button(Command command, ui::Button button, ui::Rect &row, ui::Align side) const {
  button.enabled = enabled(command);
  button.on = preferences.isOn(command);
  if (button.drawIn({"command", static_cast<size_t>(command)}, row, side))
    request(command);
}

void Actions::iconButton(Command command, ui::Rect &row, ui::Align side) const {
  ui::Button bare = commandButton(command, ui::Button::Look::Flat);
  bare.label = "";
  button(command, bare, row, side);
}

ui::Rect Actions::pane(const char *name, ui::Rect &area, ui::Edge side, float defaultEms,
                       int growth) const {
  auto known = preferences.panes.find(name);
  float before = known == preferences.panes.end() ? defaultEms : known->second, size = before;
  constexpr float kEmsOfKey = 3;
  if (growth != 0)
    size = ui::limitPane(area, side, ui::limitPane(area, side, size) + growth * kEmsOfKey);
  ui::Rect cut = ui::splitOff(name, area, side, size);
  if (size != before)
    preferences.panes[name] = size;
  return cut;
}

ui::Rect Context::innerPane(const char *name, ui::Rect &area, ui::Edge side,
                            float defaultEms) const {
  int right = got(Command::MoveInnerEdgeRight) - got(Command::MoveInnerEdgeLeft);
  int up = got(Command::MoveInnerEdgeUp) - got(Command::MoveInnerEdgeDown);
  int growth = side == ui::Edge::Left ? right : side == ui::Edge::Right ? -right : up;
  return pane(name, area, side, defaultEms, growth);
}

} // namespace passlens::views
