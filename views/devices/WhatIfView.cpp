#include "views/devices/WhatIfView.h"

#include "views/DeviceColor.h"
#include "views/States.h"
#include "views/devices/DeviceRows.h"
#include "views/devices/RoutePicture.h"

namespace passlens::views {

using namespace ui;

namespace {

Section note(bool shown, std::string words) {
  return {shown, em(1.8f), [words = std::move(words)](size_t, Rect row) {
            text(row.inset(em(0.9f), 0), words, {Role::Weak, Font::Small});
          }};
}

} // namespace

bool WhatIfView::draw(Rect area, const Context &context) {
  if (step >= context.model.steps().size())
    return false;
  Loaded<devices::Outcome> outcome = context.model.whatIf(step, overrides);
  // The answer to an earlier question must not stand under this one.
  if (outcome.working)
    outcome.value = nullptr;
  if (context.selection.step != step &&
      !(outcome.value && outcome.value->step == context.selection.step))
    return false;
  Panel panel("what-if", area);
  Rect bar = headerBar(area);
  bool closed =
      Button{.label = "Back", .icon = Icon::Close, .tip = "Show the original placement"}.drawIn(
          "back", bar, Align::Right);
  text(bar, question, {Role::Text, Font::Bold});
  if (await(outcome, "Placing the ops again…", area, context))
    drawOutcome(area, *outcome.value, context);
  return !closed;
}

void WhatIfView::drawOutcome(Rect area, const devices::Outcome &outcome, const Context &context) {
  auto side = [&](Rect &row, const std::optional<std::string> &device) {
    badge(row, devices::describeSide(device),
          device ? deviceColor(outcome.after, *device) : Role::Weak);
  };
  auto drawMove = [&](size_t index, Rect row) {
    const devices::Move &move = outcome.moves[index];
    linkRow({"move", index}, row, outcome.step, move.line, context);
    opName(row, move.op);
    side(row, move.from);
    textIn(row, "→", {Role::Weak});
    side(row, move.to);
    reasonText(row, {move.reason});
  };
  context.scrollByKeys(rows, area.height());
  rows.draw(area, {note(true, outcome.method + ". Your file and its steps are unchanged."),
                   note(outcome.moves.empty(), "No op moves."),
                   sectionHeading("Moved", outcome.moves.size()),
                   {outcome.moves.size(), rowHeight(), drawMove},
                   sectionHeading("Transfers after", outcome.after.transfers.size()),
                   routePicture(outcome.after),
                   note(outcome.after.transfers.empty(), "No transfer is needed."),
                   sectionHeading("Transfers before", outcome.before.transfers.size()),
                   routePicture(outcome.before)});
}

} // namespace passlens::views
