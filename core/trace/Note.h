#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace passlens {

/// What a user has written on a step, or on one of its ops. Without text it is a bookmark.
struct Note {
  /// Unique, so that the notes of two files or two programs can be merged.
  int64_t id = 0;
  size_t step = 0;
  /// The op's first line, from 0.
  std::optional<uint32_t> line;
  std::string text;

  /// These find its place again in a run that was recorded anew: `cse#2`, and that line's text.
  std::string pass, op;
  /// This run lacks its pass or op, so it is shown on the nearest step. That is not saved.
  bool isAdrift = false;

  bool operator==(const Note &) const = default;
};

} // namespace passlens
