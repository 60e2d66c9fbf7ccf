// Reads what a worker printed as it died.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace passlens {

struct Autopsy {
  /// What the pass printed, and then its stack.
  std::string output;
  /// What it was working on, if that is known.
  std::string symbol;
  bool stackOverflowed = false;
  /// Set if it ended for going past this many bytes.
  std::optional<uint64_t> memoryLimit;
};

/// Starts a process to name the functions on the stack, and waits for it.
Autopsy examine(const std::string &output);

} // namespace passlens
