// What is known about a step besides its IR.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace passlens {

/// An op keeps its id for as long as it stands under its name. 0 is no op.
using OpId = uint32_t;

/// A place in a file that the user wrote. Lines and columns count from 1; 0 is unknown.
struct SourceLocation {
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  /// MLIR's text for the whole location, if it is more than this place: `callsite(...)`.
  std::string full;

  /// `file:line:column`, else `full`, else nothing.
  std::string str() const;
};

enum class Severity { Error, Warning, Remark, Note };

struct Diagnostic {
  Severity severity = Severity::Error;
  std::string message;
  SourceLocation location;
  /// The line that it is about in the step's own snapshot, from 1. 0 is unknown.
  uint32_t line = 0;
  std::vector<Diagnostic> notes;

  /// `file:line:column: error: message`, and its notes, each ending in a newline.
  std::string str() const;
};

/// What is known of a step before it runs.
struct PassInfo {
  /// `CSEPass`
  std::string name;
  /// `cse`. Empty for step 0.
  std::string argument;
  /// `max-iterations=10 top-down=true`
  std::string options;
  /// The ops it is nested on, outermost first: {"func.func"}. Empty for a pass on the module.
  std::vector<std::string> nesting;
  /// Empty outside the built-in pipeline.
  std::string phase;
  std::string description;

  /// What to call it in a list: the argument, or the name if it has none.
  const std::string &label() const { return argument.empty() ? name : argument; }
  /// As a pipeline would list it: `func.func(canonicalize{top-down=true})`.
  std::string spelling() const;
};

enum class StepStatus { Ok, Failed, Crashed, Hung };

struct Statistic {
  std::string name;
  std::string description;
  uint64_t value = 0;
};

/// What came of running a pass.
struct StepReport {
  StepStatus status = StepStatus::Ok;
  /// The symbol that a pass was working on when it failed, crashed or hung, if that is known.
  std::string failedOn;
  /// In the pass and the verifier, without the recording.
  double seconds = 0;
  std::vector<Statistic> statistics;
  std::vector<Diagnostic> diagnostics;
  /// What the pass printed to stdout and stderr. After a crash it ends with the stack trace.
  std::string output;
  /// What a log leaves unknown about this step, in sentences.
  std::vector<std::string> notes;
  /// The ops in the snapshot, at every depth. 0 if unknown.
  uint64_t opCount = 0;
  /// Pairs of an op and another that this step merged into it, besides its `OpRecord::origin`.
  std::vector<std::pair<OpId, OpId>> merges;
};

struct StepInfo : StepReport {
  PassInfo pass;
};

/// The words of the command line and of JSON: "error", "crashed".
llvm::StringRef toString(Severity severity);
llvm::StringRef toString(StepStatus status);

} // namespace passlens
