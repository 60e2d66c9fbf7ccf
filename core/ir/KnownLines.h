// Most lines of IR repeat an earlier one but for their value names. What the reader made of a line
// that is one whole op is remembered by a hash of the rest, so that its repeats need no lexing.
#pragma once

#include "core/ir/Document.h"
#include "core/ir/Fingerprint.h"

#include <array>

namespace passlens::ir {

/// What follows each `%` of a line, whether or not that turns out to be a value.
struct LineNames {
  struct Name {
    uint32_t begin;
    uint32_t end;
    uint32_t id;
    uint32_t element;
  };

  /// Of the line without the names, and of all else that decides how it is read. 0 if it has none.
  uint64_t hash = 0;
  uint32_t count = 0;
  std::array<Name, 32> names{};
};

struct KnownRef {
  /// From the end of the ref before, or from the start of the line.
  uint16_t gap = 0;
  /// 0 for a value, whose name varies.
  uint16_t size = 0;
  RefKind kind = RefKind::ValueUse;
  /// For a definition, its position.
  uint32_t target = kNone;
  uint32_t element = 0;
};

struct KnownLine {
  uint64_t hash = 0;
  llvm::StringRef opName;
  Fingerprint content;
  Fingerprint location;
  /// The values of those two.
  uint64_t fingerprint = 0;
  uint64_t locationFingerprint = 0;
  /// Into the reader's list of KnownRefs.
  uint32_t firstRef = 0;
  uint16_t refCount = 0;
  uint16_t indentation = 0;
  /// The bytes after the last token, and that token's size: 0 for a value.
  uint16_t trail = 0;
  uint16_t lastSize = 0;
  bool mayNameSymbol = false;
  bool surelyDefinesSymbol = false;
};

} // namespace passlens::ir
