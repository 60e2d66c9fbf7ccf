// What the selected step changed, side by side or unified.
#pragma once

#include "views/Panels.h"
#include "views/States.h"
#include "views/code/CodeLinks.h"
#include "views/code/FoldedRows.h"

namespace passlens::views {

class DiffView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;
  /// For another panel, whose list takes the Up and Down keys. `ifEmpty` stands for an empty diff.
  void drawBesideList(const Loaded<StepDiff> &loaded, std::array<std::string, 2> sideTitles,
                      const char *ifEmpty, ui::Rect area, const Context &context);

private:
  void drawDiff(const Loaded<StepDiff> &loaded, const EmptyState &ifEmpty, ui::Rect area,
                const Context &context);
  void switchDiff(std::shared_ptr<const StepDiff> next, bool unifiedNext);
  void handleCommands(const Context &context);
  /// Lights up the picked op, and scrolls to it in a new diff.
  void followOp(float height, const Context &context);
  void goToChange(bool forward);
  diff::RowRange visibleRows() const;

  void drawSummary(ui::Rect bar, const Context &context) const;
  void drawTitles(ui::Rect bar) const;
  void drawOverview(ui::Rect strip);
  void drawRows(ui::Rect area, const Context &context);
  void drawCell(ui::Rect row, uint32_t index, diff::Side side, const Context &context);
  /// Returns whether it was clicked.
  bool drawFold(ui::Rect row, diff::RowRange range) const;

  /// The part of `area` that a side's column takes.
  ui::Rect columnIn(ui::Rect area, diff::Side side) const;
  bool showsSide(const FoldedRows::Item &item, diff::Side side) const;
  CodeColumn &column(diff::Side side) { return columns[indexOf(side)]; }
  CodeLine &code(uint32_t row, diff::Side side);

  std::shared_ptr<const StepDiff> shown;
  std::array<std::string, 2> titles = {"Before", "After"};
  bool unified = false;
  FoldedRows folds;
  CodeScroll scroll;
  std::array<CodeColumn, 2> columns{CodeColumn(scroll), CodeColumn(scroll)};
  /// The side that Copy and Select All act on.
  diff::Side activeSide = diff::Side::After;
  std::optional<size_t> currentChange;
  std::array<CodeLinks, 2> links;
  bool seeksOp = false;
};

} // namespace passlens::views
