#pragma once

#include "core/trace/Trace.h"

namespace passlens {

/// The part of a trace that an export holds.
struct Extract {
  std::shared_ptr<const TraceView> trace;
  size_t first = 0, last = 0;
  /// As placeNotes() gives them. Those on other steps are passed over.
  std::vector<Note> notes;
  /// The files that no output may replace.
  std::vector<std::string> inputs;
  /// Is told the share that is done, and may return false to cancel. May be empty.
  std::function<bool(const Step &next, double share)> onProgress;
  /// Is told what the export leaves out, or that it is empty. May be empty.
  std::function<void(const std::string &)> onRemark;

  StepRange steps() const { return StepRange(trace->steps).slice(first, last + 1 - first); }
  llvm::ArrayRef<Note> chosenNotes() const;
  /// What its changes are counted from: the first of several steps, or the one before a single one.
  const Step &base() const { return *trace->steps[first - (first == last && first > 0)]; }

  /// To be called before the work on each step. Fails if the export is cancelled.
  llvm::Error reach(const Step &step) const;
  void remark(const std::string &text) const;
};

/// Each line of each note after `lead`, which starts a comment. No text can end the comment.
void printNoteComments(llvm::ArrayRef<Note> notes, llvm::StringRef lead, llvm::raw_ostream &out);

} // namespace passlens
