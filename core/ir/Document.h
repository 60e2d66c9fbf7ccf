// The structure of printed IR, read without knowing any dialect. Lines count from 0.
#pragma once

#include "core/ir/Chain.h"
#include "core/ir/Lexer.h"

#include "llvm/ADT/ArrayRef.h"

#include <memory>
#include <string>
#include <vector>

namespace passlens::ir {

/// Indices into the tables of a Document, which are in text order, but for the values. kNone means
/// absent.
using OpId = uint32_t;
using RegionId = uint32_t;
using BlockId = uint32_t;
using ValueId = uint32_t;
using RefId = uint32_t;
using DefinitionId = uint32_t;

/// A Span of a document, in half the room. Large diffs are as fast as their tables are small.
struct PackedSpan {
  PackedSpan() = default;
  PackedSpan(size_t begin, size_t end) : begin(begin), end(end) {}
  PackedSpan(Span span) : PackedSpan(span.begin, span.end) {}
  operator Span() const { return {begin, end}; }

  size_t size() const { return end - begin; }
  bool contains(size_t offset) const { return Span(*this).contains(offset); }
  llvm::StringRef in(llvm::StringRef text) const { return Span(*this).in(text); }

  uint32_t begin = 0;
  uint32_t end = 0;
};

struct Op {
  /// With its dialect where that is known: `func.return` for `return`. Empty for stray text.
  llvm::StringRef name;
  /// The symbol that the op defines, without `@` and quotes.
  llvm::StringRef symbol;
  /// From its results to its last token, with its regions.
  PackedSpan text;
  /// Of its own tokens, with aliases expanded and without the names of values, blocks and
  /// distinct attributes.
  uint64_t fingerprint = 0;
  /// Of its `loc(...)`, which `fingerprint` leaves out.
  uint64_t locationFingerprint = 0;
  uint32_t firstLine = 0;
  uint32_t lastLine = 0;
  OpId parent = kNone;
  BlockId block = kNone;
  /// The ops nested in op N are those in (N, subtreeEnd).
  OpId subtreeEnd : 31 = 0;
  /// Only its name and symbol were read: see Unit.
  bool skipped : 1 = false;
  OpId next = kNone;
  RegionId firstRegion = kNone;
  RefId firstRef = kNone;
};

struct Region {
  /// With its braces.
  Span text;
  uint32_t firstLine = 0;
  uint32_t lastLine = 0;
  OpId op = kNone;
  BlockId firstBlock = kNone;
  RegionId next = kNone;
};

struct Block {
  /// `^bb1`; empty for an entry block that is printed without a label.
  llvm::StringRef label;
  /// The label with its arguments and colon.
  Span header;
  uint64_t fingerprint = 0;
  uint64_t locationFingerprint = 0;
  uint32_t firstLine = 0;
  RegionId region = kNone;
  OpId firstOp = kNone;
  OpId lastOp = kNone;
  RefId firstRef = kNone;
  BlockId next = kNone;
};

enum class ValueKind : uint8_t {
  Result,
  BlockArgument,
  /// A region's argument that is named in its op's own text, as `%i` in `scf.for %i = ...`.
  RegionArgument,
};

/// One name. `%0:2` is one Value, and a Ref's `element` tells `%0#0` from `%0#1`.
struct Value {
  RefId definition = kNone;
  RefId firstUse = kNone;
  /// Among the results, or the arguments, of its op or block.
  uint32_t position = 0;
  ValueKind kind = ValueKind::Result;
};

enum class RefKind : uint8_t {
  ValueDefinition, ///< `target` is a ValueId.
  ValueUse,        ///< `target` is a ValueId.
  Successor,       ///< `target` is a BlockId.
  Alias,           ///< `target` is a DefinitionId. Also the key in `dense_resource<key>`.
  Symbol,          ///< A whole `@a::@b`, with no `target`: see SymbolTable::lookUp.
  Distinct,        ///< The number in `distinct[0]<>`, with no `target`.
};

/// A name in the text. Its `target` is kNone if the name is not defined.
struct Ref {
  PackedSpan text;
  /// The op in whose own text it stands; or else the block in whose label; or neither, in an alias.
  OpId op = kNone;
  BlockId block = kNone;
  uint32_t target = kNone;
  /// In a use, the number after `#`. In a definition, how many values the name stands for.
  /// For an alias or a distinct attribute, 1 if it stands in a location.
  uint32_t element : 24 = 0;
  RefKind kind = RefKind::ValueUse;
  RefId next = kNone;
  RefId nextUse = kNone;
};

enum class DefinitionKind : uint8_t { Alias, Location, Resource };

/// `#map = ...`, `!type = ...`, or an entry of the `{-# ... #-}` block.
struct Definition {
  /// An alias with its `#` or `!`; a resource's key.
  llvm::StringRef name;
  Span value;
  /// Of the value, with aliases expanded.
  uint64_t fingerprint = 0;
  uint32_t firstLine = 0;
  uint32_t lastLine = 0;
  DefinitionKind kind = DefinitionKind::Alias;
  /// Whether the fingerprint of an op, a block or another alias covers it.
  bool used = false;
};

/// Whole lines that hold exactly one op, with a hash of all that it means, aliases included.
struct Unit {
  uint32_t firstLine = 0;
  uint32_t lineCount = 0;
  uint64_t hash = 0;
};

/// Immutable, so threads can share it.
class Document {
public:
  /// Reads any text at all, in linear time and without recursion. Each of the sorted `skipped`
  /// units becomes one op without regions or references, whose fingerprint is the unit's hash.
  /// What lies beyond 4 GiB is replaced by one line with its hash.
  static std::shared_ptr<const Document> read(std::string text, llvm::ArrayRef<Unit> skipped = {});

  Document(const Document &) = delete;
  Document &operator=(const Document &) = delete;

  llvm::StringRef text() const { return contents; }
  llvm::StringRef text(Span span) const { return span.in(contents); }
  uint32_t lineCount() const { return lineStarts.size() - 1; }
  /// Without its line end.
  Span lineSpan(uint32_t index) const {
    Span span{lineStarts[index], lineStarts[index + 1]};
    for (char lineEnd : {'\n', '\r'})
      if (span.size() > 0 && contents[span.end - 1] == lineEnd)
        --span.end;
    return span;
  }
  llvm::StringRef line(uint32_t index) const { return text(lineSpan(index)); }
  uint32_t lineAt(size_t offset) const;

  Chain<Op> topLevelOps() const { return {ops, ops.empty() ? kNone : 0}; }
  Chain<Region> regionsOf(OpId op) const { return {regions, ops[op].firstRegion}; }
  Chain<Block> blocksOf(RegionId region) const { return {blocks, regions[region].firstBlock}; }
  Chain<Op> opsOf(BlockId block) const { return {ops, blocks[block].firstOp}; }
  /// The names in the op's own text, not those in its regions.
  Chain<Ref> refsOf(OpId op) const { return {refs, ops[op].firstRef}; }
  Chain<Ref> refsOfLabel(BlockId block) const { return {refs, blocks[block].firstRef}; }
  Chain<Ref, &Ref::nextUse> usesOf(ValueId value) const { return {refs, values[value].firstUse}; }

  /// The innermost op that covers the line's first token, or kNone.
  OpId opAtLine(uint32_t index) const;
  /// The name at a byte offset, or kNone.
  RefId refAt(size_t offset) const;
  /// The names that start within a span.
  llvm::ArrayRef<Ref> refsIn(Span span) const;
  /// The op's text outside its regions, in pieces. The braces belong to the op.
  std::vector<Span> ownText(OpId op) const;
  /// The type after an argument's name; empty where none is printed there.
  llvm::StringRef argumentType(ValueId value) const;

  /// The op whose result or argument it is.
  OpId ownerOf(ValueId value) const;
  /// The op whose region holds the block.
  OpId parentOf(BlockId block) const { return regions[blocks[block].region].op; }

  std::vector<Op> ops;
  std::vector<Region> regions;
  std::vector<Block> blocks;
  std::vector<Value> values;
  std::vector<Ref> refs;
  std::vector<Definition> definitions;
  bool hasDistincts = false;

private:
  explicit Document(std::string text);

  std::string contents;
  /// Ends with the size of the text.
  std::vector<uint32_t> lineStarts;
};

using DocumentPtr = std::shared_ptr<const Document>;

} // namespace passlens::ir
