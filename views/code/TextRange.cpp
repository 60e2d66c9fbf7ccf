#include "views/code/TextRange.h"

#include <algorithm>

namespace passlens::views {
namespace {

size_t offsetIn(llvm::StringRef text, const TextPosition &position, bool isEnd) {
  llvm::StringRef rest = text;
  for (uint32_t line = 0; line < position.line && !rest.empty(); ++line)
    rest = rest.drop_front(std::min(rest.find('\n'), rest.size() - 1) + 1);
  size_t start = text.size() - rest.size();
  llvm::StringRef full = rest.split('\n').first, shown = position.shownLine;
  if (position.offset == TextPosition::kLineEnd)
    return start + std::min(full.size() + 1, rest.size());

  size_t prefix = std::ranges::mismatch(full, shown).in1 - full.begin();
  size_t suffix =
      std::mismatch(full.rbegin(), full.rend(), shown.rbegin(), shown.rend()).first - full.rbegin();
  if (position.offset <= prefix)
    return start + position.offset;
  if (size_t after = shown.size() - position.offset; after <= suffix)
    return start + full.size() - after;
  return start + (isEnd ? full.size() - suffix : prefix);
}

} // namespace

llvm::StringRef TextRange::in(llvm::StringRef text) const {
  return text.slice(offsetIn(text, from, /*isEnd=*/false), offsetIn(text, to, /*isEnd=*/true));
}

} // namespace passlens::views
