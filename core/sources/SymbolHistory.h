#pragma once

#include "core/trace/Trace.h"

namespace passlens {

/// Follows the ops called `symbol`, at any depth, through steps that are given in turn.
class SymbolTracker {
public:
  explicit SymbolTracker(llvm::StringRef symbol);
  ~SymbolTracker();

  /// Whether such an op appears, changes or vanishes in `step`. Never so in the first one given.
  llvm::Expected<bool> advance(const Step &step);
  /// Of those ops in the last step given.
  size_t lineCount() const;

private:
  class NamedOps;

  std::string name;
  std::unique_ptr<NamedOps> last;
};

/// The same steps, with the ops called `symbol`, at any depth, as all of their IR. A step is
/// `changed` if such an op appears, changes or vanishes in it. Reads each step that changed
/// anything, and fails if none has the symbol.
llvm::Expected<TraceView> historyOf(const TraceView &trace, llvm::StringRef symbol);

} // namespace passlens
