// Turns printed IR into a unit: finds its large constants and what it shares with other units.
#pragma once

#include "core/worker/EventBuilder.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace passlens {

/// A quoted string of this many bytes or more is a Literal.
constexpr size_t minLiteralBytes = 1024;

/// The `#name = ...` and `!name = ...` of one printed module.
class AliasTable {
public:
  struct Definition {
    /// Of its value, with other aliases standing for their definitions.
    uint64_t hash = 0;
    /// See ScannedText::dependsOnNeighbours.
    bool dependsOnNeighbours = false;
  };

  AliasTable() = default;
  AliasTable(llvm::StringRef definitions, EventBuilder &builder);

  const Definition *find(llvm::StringRef name) const;
  /// Empty unless exactly one alias has this definition.
  llvm::StringRef nameOf(uint64_t hash) const;

private:
  llvm::StringMap<Definition> byName;
  llvm::DenseMap<uint64_t, std::string> names;
};

struct ScannedText {
  struct AliasUse {
    size_t offset, size;
    uint64_t definition;
  };

  /// Without its literals.
  std::string text;
  std::vector<Literal> literals;
  std::vector<AliasUse> aliases;
  /// Hashes of the keys in its `dense_resource<key>`s.
  std::vector<uint64_t> resources;
  /// It holds a `distinct[N]`, whose number depends on all that is printed before it.
  bool dependsOnNeighbours = false;
  /// As `Unit::hash`.
  uint64_t hash = 0;
  uint32_t lineCount = 0;

  enum class Renaming { NotNeeded, Done, Impossible };
  /// Calls its aliases as `table` does.
  Renaming renameAliases(const AliasTable &table);

  /// Adds the text to `builder`. The caller adds the unit, once it has filled in the rest.
  Unit store(UnitKind kind, EventBuilder &builder) const;
};

/// Adds the literals to `builder`. Takes any text at all, in linear time.
ScannedText scanText(llvm::StringRef text, const AliasTable &aliases, EventBuilder &builder);

} // namespace passlens
