// A regular expression over all the steps of a trace.
#pragma once

#include "core/trace/Trace.h"

#include <stop_token>

namespace passlens {

/// A step after which another number of lines match than before it.
struct MatchChange {
  size_t step = 0;
  size_t before = 0, after = 0;
  /// From 0: of this step if the number rose, else of the step before. It is the first match in a
  /// top-level op whose number of matches changed.
  uint32_t line = 0;
  std::string excerpt;

  bool appears() const { return before == 0; }
  bool vanishes() const { return after == 0; }
  size_t stepOfLine() const { return after > before ? step : step - 1; }
};

struct SearchResult {
  std::vector<MatchChange> changes;

  /// Null if nothing matches.
  const MatchChange *firstAppearance() const;
  /// Null if the last step still matches, or none does.
  const MatchChange *lastVanishing() const;
};

/// `pattern` is in RE2's syntax, and is matched line by line against what `show` prints.
llvm::Error checkPattern(llvm::StringRef pattern);
llvm::Expected<SearchResult> searchSteps(const TraceView &trace, llvm::StringRef pattern,
                                         const std::stop_token &stop = {});

/// The same search, for the steps of one trace as they come.
class StepSearcher {
public:
  /// `pattern` must have passed checkPattern().
  explicit StepSearcher(llvm::StringRef pattern);
  ~StepSearcher();

  /// Gives nothing if as many lines match as in the step that it was given last.
  llvm::Expected<std::optional<MatchChange>> search(const Step &step);
  /// Fails if the steps are a log's, and that was replaced while they were searched.
  llvm::Error finish();

private:
  class Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace passlens
