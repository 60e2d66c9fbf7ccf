// The pieces that a snapshot's text is cut into.
#pragma once

#include "core/worker/StepInfo.h"

namespace passlens {

/// Names a string of bytes in a trace. Blobs are numbered from 1 as they arrive; 0 is none.
using BlobId = uint32_t;

/// The numbers are stored in traces.
enum class UnitKind : uint8_t {
  /// One op directly inside the top module, indented as it is printed there.
  Op = 0,
  /// The alias definitions above the module.
  Aliases = 1,
  /// The top module's own line, `module attributes {...} {`.
  Header = 2,
  /// Punctuation: the module's `}`, and the lines around resources.
  Frame = 3,
  /// One `key: "0x..."` line of the resource section.
  Resource = 4,
  /// Text that is not known to be IR, such as a module that does not parse.
  Text = 5,
  /// A comment in the place of IR that the source does not tell, as when a log dumps one function.
  Unknown = 6,
};

/// A large constant, kept once however often the text around it changes. It holds no newline.
struct Literal {
  /// Where it goes in the unit's stored text.
  uint64_t offset = 0;
  BlobId blob = 0;
  uint64_t size = 0;
  uint64_t hash = 0;
};

/// Whole lines of a snapshot. Immutable, and shared by all the snapshots that hold it.
struct Unit {
  UnitKind kind = UnitKind::Text;
  /// `func.func`, for an Op or the Header.
  std::string opName;
  /// An op's symbol, without `@` or quotes, or a resource's key.
  std::string symbol;
  /// Covers the text, with each alias standing for its definition. So two units with one hash mean
  /// the same, in any two traces, even if `#map1` in one is `#map2` in the other.
  uint64_t hash = 0;
  uint32_t lineCount = 0;
  /// With its literals.
  uint64_t byteCount = 0;

  BlobId text = 0;
  std::vector<Literal> literals;
  /// Its OpTable.
  BlobId ops = 0;
};

/// The recorder's exact knowledge of one printed op.
struct OpRecord {
  /// The line on which the op starts, from 0 within the unit.
  uint32_t line = 0;
  OpId id = 0;
  /// The op that it was made from, which stood in the step before its first. 0 if unknown.
  OpId origin = 0;
  /// An index into `OpTable::locations`.
  uint32_t location = 0;
};

/// Whether to read an OpTable's locations, which take most of the time.
enum class Locations : uint8_t { Read, Skip };

/// A unit's ops by ascending line. Ops that are not printed, such as an implicit yield, are absent.
struct OpTable {
  std::vector<OpRecord> ops;
  std::vector<SourceLocation> locations;

  /// The op that starts on `line`, or null.
  const OpRecord *find(uint32_t line) const;
};

} // namespace passlens
