// What a column of a step's IR offers besides its text: picking an op, and following names.
#pragma once

#include "views/code/CodeColumn.h"

namespace passlens::views {

class CodeLinks {
public:
  /// Before the lines are drawn. Only one step may be asked for on each `side` in a frame.
  Loaded<history::Whereabouts> locate(size_t step, diff::Side side, const Context &context);
  /// Lights up a line that is the picked op or descends from it, and draws the features' marks.
  void mark(ui::Rect row, uint32_t line) const;
  /// After the column's `end`. The commands go to its cursor, if it has one.
  void react(const CodeColumn &column, size_t step, const Context &context);

private:
  using Clock = std::chrono::steady_clock;

  /// A command that waits for the step to be read.
  struct Pending {
    Command command;
    size_t step;
    CodeColumn::Word word;
  };

  void pursue(const Context &context);
  void explain(const CodeColumn::Word &word, size_t step, const Context &context);

  /// These three are from the last `locate`.
  std::shared_ptr<const history::Whereabouts> picked;
  size_t locatedStep = 0;
  std::vector<Feature *> features;

  std::optional<Pending> pending;
  std::optional<std::pair<size_t, CodeColumn::Word>> hovered;
  Clock::time_point hoveredSince;
  std::optional<std::string> explanation;
};

} // namespace passlens::views
