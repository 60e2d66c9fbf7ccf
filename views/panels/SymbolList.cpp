#include "views/panels/SymbolList.h"

#include "views/Format.h"
#include "views/ui/TextField.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::views {

using namespace ui;

std::optional<size_t> SymbolList::draw(Rect area, llvm::StringRef hint, size_t count,
                                       std::optional<size_t> current,
                                       llvm::function_ref<Item(size_t)> item) {
  Panel panel("symbols", area, Role::Panel);
  if (TextField{hint}.draw("filter", area.cutTop(em(2.4f)).inset(em(0.4f), 0), filter))
    matches.reset();
  if (!matches) {
    matches.emplace();
    for (size_t index = 0; index < count; ++index)
      if (filter.empty() ||
          llvm::StringRef(formatSymbol(item(index).name)).contains_insensitive(filter))
        matches->push_back(index);
  }
  if (std::exchange(followed, current) != current && current)
    scroll.reveal(llvm::lower_bound(*matches, *current) - matches->begin());
  if (matches->empty())
    text(area.cutTop(em(3)), count ? "No symbol matches" : "No symbols",
         {Role::Faint, Font::Body, Align::Center});

  std::optional<size_t> picked;
  scroll.draw(area, matches->size(), rowHeight(), [&](size_t position, Rect row) {
    size_t index = (*matches)[position];
    Item entry = item(index);
    row = row.inset(em(0.4f), 0);
    Interaction mouse = listRow({"symbol", index}, row, index == current);
    if (mouse.clicked)
      picked = index;
    if (mouse.hovered)
      tooltip("@" + formatSymbol(entry.name) + "\n" + entry.tip);
    row = row.inset(em(0.35f), 0);
    row.cutLeft(filter.empty() ? std::min(entry.depth, 4U) * em(0.6f) : 0);
    icon(row.cutLeft(em(0.9f)), entry.icon, index == current ? Role::Accent : Role::Faint);
    row.cutLeft(em(0.35f));
    textIn(row, entry.note, {Role::Faint, Font::Small, Align::Right}, em(0.3f));
    if (entry.changed)
      disc(row.cutRight(em(0.9f)).center(), em(0.2f), Role::Accent);
    text(row, formatSymbol(entry.name),
         {entry.depth ? Role::Weak : Role::Text, Font::Small, Align::Left, Cut::Middle});
  });
  return picked;
}

} // namespace passlens::views
