// The module after the selected step, beside an outline of its symbols.
#pragma once

#include "views/Panels.h"
#include "views/code/CodeLinks.h"
#include "views/panels/SymbolList.h"

namespace passlens::views {

class IrView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;
  void runReplaced() override;

private:
  /// What is kept in view while stepping: the cursor's line if it is visible, else the top one.
  struct Place {
    uint32_t line = 0;
    float offset = 0;
    std::optional<uint32_t> cursor;
    bool operator==(const Place &) const = default;
  };

  /// Returns false while the user's place has yet to be found in the new text.
  bool switchText(std::shared_ptr<const ParsedIr> next, const Context &context);
  /// The same, for the first text of a run that has replaced another.
  bool findPlaceAgain(const std::shared_ptr<const ParsedIr> &next, const Context &context);
  /// Goes to the symbol that the step's pass failed on, unless the user is in it.
  void goToFailure(const Step &step);
  void noticeNewOp(const Context &context);
  /// Keeps the cursor on the picked op, and says how much descends from it.
  void followOp(ui::Rect &area, const Context &context);
  void indexDiagnostics(const std::shared_ptr<const Step> &step);
  void jumpTo(uint32_t line, float offset);
  /// For these two, `changes` may be null.
  /// Takes the line that another panel has selected, or else offers its own.
  void shareCursor(ui::Rect area, const Context &context);
  void drawOutline(ui::Rect area, const StepDiff *changes);
  void drawLines(ui::Rect area, const StepDiff *changes, const Context &context);

  std::shared_ptr<const ParsedIr> shown;
  /// What was shown of the run before, until `place` has been carried over from it.
  std::shared_ptr<const ParsedIr> replaced;
  CodeScroll scroll;
  CodeColumn column{scroll};
  SymbolList outline;
  Place place;
  /// Where the user was in each text since they last moved, so that stepping there and back
  /// returns to the same line even if a pass erased it.
  std::map<size_t, Place> visited;
  float wrapWidth = 0, deviceMargin = 0;
  std::optional<uint32_t> sharedCursor;
  size_t jumpsSeen = 0;

  CodeLinks links;
  std::optional<history::Place> opSeen;
  /// Whether the cursor is on the picked op; and whether it has yet to go there.
  bool followsOp = false, seeksOp = false;

  std::shared_ptr<const Step> diagnosed;
  /// By line. They point into `diagnosed`.
  std::map<uint32_t, std::vector<const Diagnostic *>> diagnostics;
};

} // namespace passlens::views
