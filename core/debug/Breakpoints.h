// Running a pipeline, or going through a trace or a log, until something happens.
#pragma once

#include "core/sources/Session.h"

namespace passlens::debug {

enum class Trigger : uint8_t {
  /// The subject is `cse`, its class `CSE`, or `cse#2` for one run.
  Pass,
  /// The subject is an op's name, a dialect, or a name with `*` in it.
  OpAppears,
  OpVanishes,
  /// The subject is a regular expression, as for `find`.
  TextAppears,
  TextVanishes,
  SymbolChanges,
  /// The subject is a regular expression for `warning: message`. An empty one takes any.
  Diagnostic,
};

struct Breakpoint {
  Trigger trigger = Trigger::Pass;
  std::string subject;

  /// "scf.for appears", "@main changes"
  std::string describe() const;
  /// Fails if the subject is of the wrong form.
  llvm::Error check() const;

  bool operator==(const Breakpoint &) const = default;
};

/// "op-appears"
llvm::StringRef toString(Trigger trigger);

/// Whether a Trigger::Pass with this subject stops at the `run`th run of `pass`, counting from 1.
bool namesPass(llvm::StringRef subject, const PassInfo &pass, size_t run);

/// A line that shows why a run stopped.
struct Evidence {
  /// What has vanished is in the step before.
  size_t step = 0;
  /// From 0.
  uint32_t line = 0;
  std::string text;
};

struct Hit {
  size_t step = 0;
  /// None if the run stopped because the step failed.
  std::optional<Breakpoint> breakpoint;
  std::optional<Evidence> evidence;
};

struct Outcome {
  std::optional<Hit> hit;
  /// Without a hit, a sentence on each breakpoint for which there is more to say than that.
  std::vector<std::string> misses;
};

/// Finds the first step from `firstStep` on that meets a breakpoint or fails. No later pass is
/// started, so a live session can go on from there. If the session is cancelled, there is no hit.
llvm::Expected<Outcome> runUntil(Session &session, llvm::ArrayRef<Breakpoint> breakpoints,
                                 size_t firstStep, const std::stop_token &stop = {},
                                 llvm::function_ref<void(size_t step)> onStep = {});

} // namespace passlens::debug
