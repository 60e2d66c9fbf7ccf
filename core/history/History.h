// The story of one op: of what it came from, of itself, and of the main op that it became.
#pragma once

#include "core/history/Lineage.h"

namespace passlens::history {

/// An op as it stood at some step.
struct Sighting {
  Place place;
  std::string name;
  /// Its first line, trimmed and with huge constants folded.
  std::string text;
};

struct Event {
  enum class Kind : uint8_t {
    Input,
    /// A log shows it first, or last, here: the steps beyond are unknown.
    FirstSeen,
    LastSeen,
    /// `others` is what it was made from, if that is known.
    Created,
    Modified,
    Moved,
    /// It stays, and `others` were made from it.
    Spawned,
    /// It is gone, and `others` were made from it.
    Replaced,
    Erased,
  };

  Kind kind = Kind::Input;
  size_t step = 0;
  /// If it is gone, as it stood in the step before.
  Sighting op;
  std::vector<Sighting> others;

  /// Such as "created from arith.addi" or "became 2 llvm.mul, llvm.add".
  std::string describe() const;
};
/// The word in JSON: "created".
llvm::StringRef toString(Event::Kind kind);

struct History {
  Sighting op;
  /// By step.
  std::vector<Event> events;
  /// Indices of the events with which the op itself starts and ends.
  size_t start = 0;
  std::optional<size_t> end;
  /// Whether the links are recorded ones.
  bool exact = false;
  /// The op of step 0 that it descends from, and that op's place in the user's file.
  std::optional<uint32_t> inputLine;
  SourceLocation location;
};

/// Of the innermost op that covers the line.
llvm::Expected<History> historyAt(const Lineage &lineage, Place place);

} // namespace passlens::history
