#include "views/panels/RewritesView.h"

#include "views/Format.h"
#include "views/States.h"

namespace passlens::views {

using namespace ui;

void RewritesView::draw(Rect area, const Context &context) {
  Panel panel("rewrites", area);
  const Step &step = context.step();
  const Expansion &expansion = context.model.expansion;
  if (step.index == 0)
    return EmptyState{Icon::CodeFile, "This is the input", "Step to a pass to look inside it.",
                      Command::StepForward}
        .draw(area, context);
  if (!expansion.isOf(step.index))
    return EmptyState{Icon::List, "Look inside " + step.pass.label(),
                      "This runs the pass again, and lists each pattern that fires.",
                      Command::ExpandStep}
        .draw(area, context);
  Loaded<RewriteList> loaded = expansion.list();
  if (loaded.working)
    loaded.value.reset();
  if (!await(loaded, "Running " + step.pass.label() + " again…", area, context))
    return;
  if (std::exchange(shown, loaded.value) != loaded.value)
    list = {};
  if (shown->rewrites.empty())
    return EmptyState{Icon::Check, "The pass rewrote nothing", shown->note}.draw(area, context);
  if (!shown->note.empty())
    drawBanner(area, "Note", shown->note, "replay", Icon::Info, Role::Warning);

  auto describe = [&](size_t index) {
    const Rewrite &rewrite = shown->rewrites[index];
    return PickList::Row{nameRewrite(rewrite),
                         formatCount(index + 1) + " · " + placeRewrite(rewrite),
                         rewrite.pattern.empty() ? Role::Weak : Role::Text};
  };
  list.draw("patterns", formatCount(shown->rewrites.size(), "rewrite"), shown->rewrites.size(),
            describe, area, context);
  diff.drawBesideList(expansion.changes(shown->rewrites[list.picked()]), {"Before", "After"},
                      "This change does not show in the printed IR", area, context);
}

} // namespace passlens::views
