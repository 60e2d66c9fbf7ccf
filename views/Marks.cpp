#include "views/Marks.h"

namespace passlens::views {

using namespace ui;

void drawMarks(llvm::ArrayRef<Mark> marks, Id id, bool hovered, Rect &row, Align side) {
  constexpr size_t kIdsForEach = 16;
  // The lasting ones come first, so that they stay put when the mouse arrives.
  for (bool offers : {false, true})
    for (auto [index, mark] : llvm::enumerate(marks.take_front(kIdsForEach))) {
      if (mark.onlyWhileHovered != offers || (offers && !hovered) || row.width() < em(0.6f))
        continue;
      Rect box = side == Align::Right ? row.cutRight(em(1.1f)) : row.cutLeft(em(1.1f));
      Interaction mouse = interact({id.name, id.index * kIdsForEach + index}, box);
      icon(box, mark.icon, {mark.role, offers && !mouse.hovered ? 0.55f : 1});
      reportText(mark.tip, box);
      if (mouse.hovered)
        tooltip(mark.tip);
      if (mouse.clicked && mark.onClick)
        mark.onClick();
    }
}

void addParagraph(std::string &tip, llvm::StringRef paragraph) {
  if (!paragraph.empty())
    tip += (tip.empty() ? "" : "\n\n") + paragraph.str();
}

} // namespace passlens::views
