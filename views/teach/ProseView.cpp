#include "views/teach/ProseView.h"

#include "views/code/CodeLine.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {

using namespace ui;
using catalog::Block;
using catalog::Span;

namespace {

float proseLineHeight() { return em(1.3f); }

TextStyle styleOf(const Span &span, const Block &block, Role ink) {
  if (span.style == Span::Style::Code)
    return {Role::SyntaxOp, Font::Code};
  if (span.style == Span::Style::Strong || block.kind == Block::Kind::Heading)
    return {Role::Text, Font::Bold};
  return {ink};
}

/// The most whole words from the start of `words` that are at most `width` wide.
llvm::StringRef fittingWords(llvm::StringRef words, float width, Font font) {
  size_t end = 0;
  while (end < words.size()) {
    size_t next = std::min(words.find(' ', end + 1), words.size());
    if (textWidth(words.take_front(next), font) > width)
      break;
    end = next;
  }
  return words.take_front(end);
}

void drawWords(Rect &column, const Block &block, Role ink) {
  Rect line = column.cutTop(proseLineHeight());
  for (auto [index, span] : llvm::enumerate(block.spans)) {
    TextStyle style = styleOf(span, block, ink);
    // The stop or comma after a span must not start a line.
    float tail = index + 1 < block.spans.size() && !span.text.ends_with(' ')
                     ? textWidth(llvm::StringRef(block.spans[index + 1].text).split(' ').first)
                     : 0;
    for (llvm::StringRef rest = span.text; !rest.empty();) {
      bool startsLine = line.left == column.left;
      if (startsLine)
        rest = rest.ltrim(' ');
      llvm::StringRef part = fittingWords(rest, line.width(), style.font);
      if (tail && part.size() == rest.size())
        part = fittingWords(rest, line.width() - tail, style.font);
      if (part.empty() && startsLine)
        part = rest.split(' ').first;
      textIn(line, part, style, /*gap=*/0);
      rest = rest.drop_front(part.size());
      if (!rest.ltrim(' ').empty() || (!rest.empty() && index + 1 < block.spans.size()))
        line = column.cutTop(proseLineHeight());
    }
  }
}

void drawCode(Rect &column, const std::string &code) {
  fill(column.cutTop(em(0.3f)), Role::Editor);
  for (llvm::StringRef source : llvm::split(code, '\n')) {
    CodeLine line(source.str());
    line.wrap(std::max(12.0f, (column.width() - em(1)) / codeColumnWidth()));
    Rect row = column.cutTop(line.rowCount() * codeLineHeight());
    fill(row, Role::Editor);
    line.draw({{row.left + em(0.5f), row.top}});
  }
  fill(column.cutTop(em(0.3f)), Role::Editor);
}

} // namespace

void drawProse(Rect &column, llvm::ArrayRef<Block> blocks, Role ink) {
  for (const Block &block : blocks) {
    if (&block != blocks.begin())
      column.cutTop(em(block.kind == Block::Kind::Heading ? 0.8f
                       : block.marker.empty()             ? 0.4f
                                                          : 0.15f));
    Rect own = column;
    Rect margin = own.cutLeft(std::min(block.depth * em(1.4f), column.width() / 2));
    margin.cutRight(em(0.4f));
    text(margin.cutTop(proseLineHeight()), block.marker, {Role::Weak, Font::Body, Align::Right});
    if (block.kind == Block::Kind::Code)
      drawCode(own, block.text());
    else
      drawWords(own, block, ink);
    column.top = own.top;
  }
}

} // namespace passlens::views
