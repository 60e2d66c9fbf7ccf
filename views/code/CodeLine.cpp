#include "views/code/CodeLine.h"

#include "views/ui/Frame.h"

#include "llvm/Support/Unicode.h"

#include <imgui.h>
#include <imgui_internal.h>

namespace passlens::views {
namespace {

using ui::Role;

Role roleOf(ir::TokenKind kind) {
  using enum ir::TokenKind;
  switch (kind) {
  case OpName:
    return Role::SyntaxOp;
  case Value:
    return Role::SyntaxValue;
  case Type:
    return Role::SyntaxType;
  case Symbol:
    return Role::SyntaxSymbol;
  case Block:
    return Role::SyntaxBlock;
  case Number:
    return Role::SyntaxNumber;
  case String:
    return Role::SyntaxString;
  case Attribute:
    return Role::SyntaxAttribute;
  case Word:
  case AttributeName:
    return Role::SyntaxKeyword;
  case Comment:
  case Location:
    return Role::SyntaxComment;
  case Punctuation:
  case Newline:
  case End:
    break;
  }
  return Role::SyntaxPunctuation;
}

} // namespace

CodeLine::CodeLine(std::string text, std::vector<ir::Span> changed)
    : contents(std::move(text)), changed(std::move(changed)), tokens(ir::highlightLine(contents)) {
  makeCells();
}

CodeLine::CodeLine(std::vector<ir::Token> tokens, std::string text)
    : contents(std::move(text)), tokens(std::move(tokens)) {
  makeCells();
}

void CodeLine::makeCells() {
  ui::requireGlyphs(contents);
  cells.reserve(contents.size());
  auto token = tokens.begin();
  for (uint32_t offset = 0; offset < contents.size();) {
    const char *start = contents.data() + offset;
    Cell cell{offset, 0};
    int bytes =
        std::max(1, ImTextCharFromUtf8(&cell.character, start, contents.data() + contents.size()));
    if (cell.character < ' ') {
      cell.width = cell.character == '\t' ? 4 : 1;
      cell.character = ' ';
    } else if (bytes > 1 &&
               llvm::sys::unicode::columnWidthUTF8(llvm::StringRef(start, bytes)) == 2) {
      cell.width = 2;
    }
    while (token != tokens.end() && token->span.end <= offset)
      ++token;
    if (token != tokens.end())
      cell.role = roleOf(token->kind);
    cells.push_back(cell);
    offset += bytes;
  }
  wrap(0);
}

CodeLine::CodeLine(std::string text, Role role) : CodeLine(std::move(text)) {
  for (Cell &cell : cells)
    cell.role = role;
}

void CodeLine::wrap(uint32_t columns) {
  if (std::exchange(wrappedAt, columns) == columns)
    return;
  size_t indent = std::min(contents.find_first_not_of(' '), contents.size());
  auto hanging = static_cast<uint32_t>(std::min<size_t>(indent + 4, columns / 3));
  uint32_t row = 0, column = 0;
  widest = 0;
  for (size_t i = 0, rowStart = 0; i < cells.size(); ++i) {
    if (columns && column + cells[i].width > columns && i > rowStart && cells[i].character != ' ') {
      // Break after a space, unless that would waste most of the row.
      size_t start = i;
      while (start > rowStart && cells[start - 1].character != ' ')
        --start;
      if (start > std::max(rowStart, indent) && cells[start - 1].column > columns * 0.4)
        i = start;
      rowStart = i;
      column = hanging;
      ++row;
    }
    cells[i].row = row;
    cells[i].column = column;
    column += cells[i].width;
    widest = std::max(widest, column);
  }
}

void CodeLine::draw(const Grid &grid) const {
  ImDrawList *canvas = ImGui::GetWindowDrawList();
  ui::Rect visible = ui::visibleArea().inset(-2 * grid.columnWidth, -grid.rowHeight);
  float top = grid.origin.y + std::round((grid.rowHeight - grid.font.size) / 2);
  for (const Cell &cell : cells) {
    ui::Point at{grid.origin.x + cell.column * grid.columnWidth, top + cell.row * grid.rowHeight};
    if (cell.character != ' ' && visible.contains(at))
      grid.font.face->RenderChar(canvas, grid.font.size, {at.x, at.y},
                                 ui::Paint(cell.role).packed(),
                                 static_cast<ImWchar>(cell.character));
  }
  ui::reportText(contents, ui::Rect::sized(grid.origin.x, grid.origin.y, widest * grid.columnWidth,
                                           rowCount() * grid.rowHeight));
}

void CodeLine::highlight(const Grid &grid, ir::Span span, ui::Paint paint) const {
  auto cell = llvm::partition_point(cells, [&](const Cell &c) { return c.offset < span.begin; });
  while (cell != cells.end() && cell->offset < span.end) {
    const Cell &first = *cell;
    uint32_t end = first.column;
    for (; cell != cells.end() && cell->offset < span.end && cell->row == first.row; ++cell)
      end = cell->column + cell->width;
    ui::fill(ui::Rect::sized(grid.origin.x + first.column * grid.columnWidth,
                             grid.origin.y + first.row * grid.rowHeight,
                             (end - first.column) * grid.columnWidth, grid.rowHeight),
             paint, ui::em(0.12f));
  }
}

void CodeLine::highlightChanges(const Grid &grid, ui::Paint paint) const {
  for (ir::Span span : changed)
    highlight(grid, span, paint);
}

size_t CodeLine::offsetAt(const Grid &grid, ui::Point point) const {
  float row = std::floor((point.y - grid.origin.y) / grid.rowHeight);
  float column = (point.x - grid.origin.x) / grid.columnWidth;
  auto after = llvm::partition_point(cells, [&](const Cell &cell) {
    return cell.row < row || (cell.row == row && cell.column + cell.width / 2.0f < column);
  });
  return after == cells.end() ? contents.size() : after->offset;
}

ir::Span CodeLine::tokenAt(size_t offset) const {
  ir::Span found{offset, offset};
  for (const ir::Token &token : tokens)
    if (token.span.begin <= offset && offset <= token.span.end &&
        (found.size() == 0 || token.kind != ir::TokenKind::Punctuation))
      found = token.span;
  return found;
}

} // namespace passlens::views
