// One line of IR, coloured and wrapped on a grid of character cells.
#pragma once

#include "core/ir/Lexer.h"
#include "views/ui/Draw.h"

#include <string>
#include <vector>

namespace passlens::views {

class CodeLine {
public:
  /// `text` must be of bounded length: see `ir::foldLine`.
  explicit CodeLine(std::string text, std::vector<ir::Span> changed = {});
  /// In one colour.
  CodeLine(std::string text, ui::Role role);
  /// For a language other than MLIR.
  CodeLine(std::vector<ir::Token> tokens, std::string text);

  /// Breaks the line into rows of at most `columns`, or not at all if that is 0.
  void wrap(uint32_t columns);

  const std::string &text() const { return contents; }
  uint32_t rowCount() const { return cells.empty() ? 1 : cells.back().row + 1; }
  uint32_t columnCount() const { return widest; }

  struct Grid {
    ui::Point origin;
    float columnWidth = ui::codeColumnWidth();
    float rowHeight = ui::codeLineHeight();
    ui::SizedFont font = ui::font(ui::Font::Code);
  };
  void draw(const Grid &grid) const;
  void highlight(const Grid &grid, ir::Span span, ui::Paint paint) const;
  void highlightChanges(const Grid &grid, ui::Paint paint) const;

  /// The boundary between characters that is nearest to `point`.
  size_t offsetAt(const Grid &grid, ui::Point point) const;
  ir::Span tokenAt(size_t offset) const;

private:
  void makeCells();

  struct Cell {
    uint32_t offset, character;
    uint32_t row = 0, column = 0;
    uint8_t width = 1;
    ui::Role role = ui::Role::SyntaxKeyword;
  };

  std::string contents;
  std::vector<ir::Span> changed;
  std::vector<ir::Token> tokens;
  std::vector<Cell> cells;
  uint32_t wrappedAt = ~0U, widest = 0;
};

} // namespace passlens::views
