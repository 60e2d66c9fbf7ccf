#include "views/shell/DiscardDialog.h"

#include "views/ui/Overlays.h"

namespace passlens::views {

using namespace ui;

DiscardDialog::DiscardDialog(std::string verb, llvm::ArrayRef<std::string> losses,
                             std::function<void()> onDiscard, std::function<void()> onSave)
    : verb(std::move(verb)), detail("This would be lost:"), onDiscard(std::move(onDiscard)),
      onSave(std::move(onSave)) {
  for (const std::string &loss : losses)
    detail += "\n  ·  " + loss;
}

bool DiscardDialog::draw(const DialogContext &context) {
  // Enter alone must lose nothing.
  bool stays = context.key == "Enter", discards = false, saves = false;
  drawMessageCard(
      Icon::Warning, Role::Warning, verb + " without saving?", detail, scroll, [&](Rect buttons) {
        stays |= Button{.label = "Cancel", .look = Button::Look::Primary}.drawIn("cancel", buttons,
                                                                                 Align::Right);
        saves = onSave && Button{.label = "Save Trace…", .icon = Icon::Save}.drawIn("save", buttons,
                                                                                    Align::Right);
        discards = Button{.label = "Discard", .icon = Icon::Trash}.drawIn("drop", buttons);
      });
  if (discards || saves)
    (discards ? onDiscard : onSave)();
  return !stays && !discards && !saves;
}

} // namespace passlens::views
