// A pipeline that the user is editing.
#pragma once

#include "core/debug/Forking.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::debug {

class PipelineDraft {
public:
  struct Row {
    PassInfo pass;
    bool enabled = true;
    /// The step that it is in the run, unless it was added or rewritten.
    std::optional<size_t> step;
  };

  /// `step` picks the compilation of a log.
  PipelineDraft(const TraceView &trace, size_t step);

  /// The first is the input.
  llvm::ArrayRef<Row> rows() const { return current; }
  /// The rows before this one cannot be changed: the input, and all that an edit of the IR rests
  /// on.
  size_t firstEditable() const { return lockedRows; }
  bool isEditable(size_t row) const { return row >= lockedRows && row < current.size(); }

  /// These do nothing to rows that cannot be changed. The first two give the row to select.
  size_t insert(size_t row, llvm::ArrayRef<PassInfo> passes);
  size_t move(size_t row, bool down);
  void replace(size_t row, llvm::ArrayRef<PassInfo> passes);
  void remove(size_t row);
  void toggle(size_t row);
  void disableFrom(size_t row, llvm::function_ref<bool(const PassInfo &)> isUnwanted);

  bool canUndo() const { return !earlier.empty(); }
  void undo();
  bool isChanged() const;

  /// "Without cse" or "With inline", if that is all that has changed.
  std::optional<std::string> summarize() const;

  /// How many of the finished steps a fork can share.
  size_t countShared(const TraceView &trace) const;
  Fork fork(const SessionView &run) const;
  /// The passes that are enabled, as `--pipeline` takes them.
  std::string spelling() const;

private:
  std::vector<PassInfo> enabledPasses() const;
  auto enabledRows() const {
    return llvm::make_filter_range(current, [](const Row &row) { return row.enabled; });
  }
  /// The enabled rows at the start that are as they were.
  size_t countSame() const;

  std::vector<PassInfo> original;
  std::vector<Row> current;
  std::vector<std::vector<Row>> earlier;
  size_t lockedRows = 1;
};

} // namespace passlens::debug
