#include "views/devices/DeviceMarks.h"

#include "core/devices/Lookup.h"
#include "views/DeviceColor.h"
#include "views/devices/DeviceRows.h"

namespace passlens::views {

using namespace ui;

DeviceMarks::DeviceMarks(const devices::Report *report, const ir::Document &document, Rect &area)
    : report(report && !report->placements.empty() ? report : nullptr), document(document) {
  if (!this->report)
    return;
  float width = textWidth("ambiguous", Font::SmallBold);
  for (const devices::Device &device : report->devices)
    width = std::max(width, textWidth("@" + device.name, Font::SmallBold));
  strip = area.cutRight(std::min(width, em(7)) + em(1.2f));
}

void DeviceMarks::draw(Rect row, uint32_t line, const CodeLine &code, const CodeColumn &column,
                       const Context &context) const {
  if (!report)
    return;
  // With one device, a tint on every value would say nothing.
  if (report->devices.size() > 1)
    tintValues(row, line, code, column);
  const devices::Placement *placement = devices::placementAt(*report, line);
  if (!placement)
    return;
  Role color = colorOf(*report, *placement);
  Rect box{strip.left + em(0.2f), row.top, strip.right, row.bottom};
  Interaction mouse = interact({"device", line}, box);
  fill(box, {color, mouse.hovered ? 0.25f : 0.12f});
  fill(box.cutLeft(em(0.18f)), color);
  text(box.cutTop(codeLineHeight()).inset(em(0.3f), 0), labelOf(*placement),
       {color, Font::SmallBold});
  if (mouse.hovered)
    tooltip(placement->reasons.front().text + ". Click for the whole chain.");
  if (mouse.clicked) {
    context.request(GoToLine{context.selection.step, line});
    context.request(Command::ShowDevices);
  }
}

void DeviceMarks::tintValues(Rect row, uint32_t line, const CodeLine &code,
                             const CodeColumn &column) const {
  ir::Span whole = document.lineSpan(line);
  llvm::StringRef shown = code.text();
  auto ref = llvm::partition_point(
      document.refs, [&](const ir::Ref &one) { return one.text.begin < whole.begin; });
  // Constants may be folded in what is shown, so each name is looked for after the one before.
  for (size_t at = 0; ref != document.refs.end() && ref->text.begin < whole.end; ++ref) {
    if (ref->kind != ir::RefKind::ValueDefinition && ref->kind != ir::RefKind::ValueUse)
      continue;
    size_t begin = shown.find(document.text(ref->text), at);
    if (begin == llvm::StringRef::npos)
      return;
    at = begin + ref->text.size();
    if (ref->target != ir::kNone && report->values[ref->target] != ir::kNone)
      column.highlight(
          row, code, {begin, at},
          {deviceColor(*report, report->devices[report->values[ref->target]].name), 0.24f});
  }
}

} // namespace passlens::views
