// The symbols of a document: its outline, and look-up by name.
#pragma once

#include "core/ir/Document.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Error.h"

namespace passlens::ir {

struct OutlineEntry {
  OpId op = kNone;
  /// How many entries enclose it.
  uint32_t depth = 0;
  /// Without `@`. An unnamed op with a body is called by its name: `util.initializer`, and then
  /// `util.initializer#2`.
  std::string name;
  /// The enclosing entry's index in the outline, or kNone.
  uint32_t parent = kNone;
};

/// The document must outlive it.
class SymbolTable {
public:
  explicit SymbolTable(const Document &document);

  /// In text order. Unnamed modules are left out.
  llvm::ArrayRef<OutlineEntry> outline() const { return entries; }
  /// The entry that is or encloses the op, or null.
  const OutlineEntry *entryAround(OpId op) const;
  /// `exe::variant::main`
  std::string pathOf(const OutlineEntry &entry) const;

  /// The ops that a user's `main`, `@main` or `@exe::@main` can mean, outermost first. Outer names
  /// can be left out.
  std::vector<OpId> find(llvm::StringRef path) const;
  /// The same, but finding none is an error that lists the nearest names.
  llvm::Expected<std::vector<OpId>> require(llvm::StringRef path) const;
  /// The op that a reference such as `@a::@b` means in the op `from`, or kNone.
  OpId lookUp(llvm::StringRef reference, OpId from) const;

private:
  const Document &document;
  std::vector<OutlineEntry> entries;
  /// By enclosing op and name.
  llvm::DenseMap<std::pair<OpId, llvm::StringRef>, OpId> members;
};

/// `a b` for `@"a b"`.
llvm::StringRef symbolName(llvm::StringRef token);
/// Whether two such names are the same, if either may have the printer's escapes.
bool isSameSymbol(llvm::StringRef one, llvm::StringRef other);

} // namespace passlens::ir
