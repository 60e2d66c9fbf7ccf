// A top-level dump names long attributes and types; a nested one spells them out.
#pragma once

#include "core/sources/log/Dump.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <bitset>
#include <memory>

namespace passlens::logs {

class Aliases {
public:
  explicit Aliases(const ModuleText &module);

  /// What `#map` or `!type` stands for, or nothing. A location comes without its `loc(` and `)`.
  llvm::StringRef find(llvm::StringRef name) const { return values.lookup(name); }
  /// Whether both define the same names in the same words.
  bool sameAs(const Aliases &other) const { return above == other.above && below == other.below; }

  /// `text` with each alias spelled out.
  std::string expand(llvm::StringRef text) const;
  /// `text` with each attribute and type that has an alias replaced by it.
  std::string abbreviate(llvm::StringRef text) const;

private:
  void define(llvm::StringRef name, llvm::StringRef value);
  void expandInto(std::string &out, llvm::StringRef text, unsigned depth, size_t limit) const;
  void abbreviateBrackets(llvm::StringRef &text, std::string &out) const;

  llvm::StringRef above, below;
  llvm::DenseMap<llvm::StringRef, llvm::StringRef> values, names;
  /// The lengths of the keys of `names`.
  llvm::DenseSet<size_t> lengths;
  /// How those keys end before their first `<`, hashed.
  std::bitset<256> kindEndings;
};

/// Keeps the few tables that were used last.
class AliasCache {
public:
  /// Null if there is no module, or it has no aliases.
  std::shared_ptr<const Aliases> of(const ModuleText *module);

private:
  std::vector<std::pair<const char *, std::shared_ptr<const Aliases>>> recent;
};

/// `<1, 2>` for `#dialect.kind<1, 2>`, which is how an op that implies the kind prints it.
llvm::StringRef withoutKind(llvm::StringRef value);

/// The aliases and the resource block of `ModuleText::below`.
std::pair<llvm::StringRef, llvm::StringRef> splitResources(llvm::StringRef below);

/// The key and the bytes on a line of that block. Both are empty if it holds no resource.
std::pair<llvm::StringRef, llvm::StringRef> resourceOn(llvm::StringRef line);

} // namespace passlens::logs
