// Splits text into statements (ops, block labels and alias definitions) and nests them.
//
// A statement runs until a later line starts another one, so every token belongs to some statement
// and is in its fingerprint. A wrong guess about custom syntax can misgroup tokens, but not lose
// them.
#pragma once

#include "core/ir/KnownLines.h"
#include "core/ir/NameTable.h"

#include "llvm/ADT/DenseMap.h"

namespace passlens::ir {

class StructureReader {
public:
  StructureReader(Document &document, llvm::ArrayRef<Unit> skipped, NameTable &names);

  void run();

private:
  /// Stand-ins for names, which fingerprints leave out.
  enum Placeholder : uint64_t {
    ValueName = 1000,
    BlockName,
    DistinctNumber,
    LaterDefinition,
    ResultCount
  };

  /// What `Ref::element` can hold.
  static constexpr uint32_t kMostResults = (1U << 24) - 1;

  enum class StatementKind : uint8_t { None, Op, Label, Definition };

  struct Statement {
    StatementKind kind = StatementKind::None;
    uint32_t id = kNone;
    size_t indentation = 0;
    Fingerprint content;
    Fingerprint location;
    Brackets brackets;
    /// The bracket depth outside the open `loc(`, or kNone.
    uint32_t locationDepth = kNone;
    Span last;
    uint32_t lastLine = 0;
    RefId lastRef = kNone;
    RegionId lastRegion = kNone;
    uint32_t argumentCount = 0;
    bool needsName = false;
    /// Only keywords have followed the op's name so far.
    bool mayNameSymbol = false;
    bool surelyDefinesSymbol = false;
  };

  /// An open region, or the top level.
  struct Scope {
    RegionId region = kNone;
    BlockId block = kNone;
    OpId lastOp = kNone;
    ValueId lastValue = kNone;
    bool holdsSymbols = true;
    Statement statement;
  };

  struct ResultName {
    Span name;
    uint32_t count = 1;
  };

  Statement &current() { return scopes.back().statement; }
  bool inRegion() const { return scopes.size() > 1; }
  size_t indentationOf(Span token) const { return token.begin - document.lineSpan(line).begin; }
  /// The number after the `#` of a value. One that no op can have is left as the largest.
  static uint32_t parseElement(llvm::StringRef digits) {
    uint32_t element = 0;
    return digits.getAsInteger(10, element) ? kMostResults : std::min(element, kMostResults);
  }

  /// Makes a value of the last ref, whose `element` is set, and declares it in the open region.
  [[gnu::always_inline]] void declare(Ref &ref, uint32_t name, uint32_t position, ValueKind kind) {
    ValueId value = ref.target = document.values.size();
    document.values.emplace_back(document.refs.size() - 1, kNone, position, kind);
    names.declarations.emplace_back(name);
    Scope &scope = scopes.back();
    (scope.lastValue == kNone ? names.firstDeclared[scope.region + 1]
                              : names.declarations[scope.lastValue].next) = value;
    scope.lastValue = value;
  }

  /// Enters an op that starts on this line in the open block.
  [[gnu::always_inline]] Op &addOp(Span span) {
    OpId id = document.ops.size();
    Scope &scope = scopes.back();
    Op &op = document.ops.emplace_back();
    op.text = span;
    op.firstLine = line;
    if (scope.region != kNone) {
      if (scope.block == kNone)
        addBlock({.header = {span.begin, span.begin}});
      op.parent = document.regions[scope.region].op;
      op.block = scope.block;
      Block &block = document.blocks[scope.block];
      block.firstOp = std::min(block.firstOp, id);
      block.lastOp = id;
    }
    if (scope.lastOp != kNone)
      document.ops[scope.lastOp].next = id;
    scope.lastOp = id;
    return op;
  }

  // What runs for every line takes a Span, which is passed in registers, rather than a Token.

  // ReadStructure.cpp
  Ref &addRef(RefKind kind, Span span);
  [[gnu::always_inline]] inline void addToken(Token token);
  [[gnu::always_inline]] inline bool nameOp(Token token);
  [[gnu::always_inline]] inline void noteSymbol(Token token);
  [[gnu::always_inline]] inline void addName(Token token, llvm::StringRef previous,
                                             Fingerprint &fingerprint, bool inLocation);
  bool startResource(Token key);

  // KnownLines.cpp
  void readKnownLines();
  [[gnu::always_inline]] inline size_t scanLine(size_t begin, uint64_t hash);
  [[gnu::always_inline]] inline void repeatLine(const KnownLine &known, Span whole);
  void rememberLine();
  void reopen(const KnownLine &known);

  // StatementStarts.cpp
  bool startStatement(TokenKind kind, Span span);
  bool expectsMore();
  bool namesOp(Token token);
  bool startOpWithResults(Span first);
  bool startLabel(Token token);
  bool skipResourceFrame(Token token);

  // StatementTables.cpp
  Statement &begin(StatementKind kind, uint32_t id, Span token);
  void startOp(Span token, llvm::ArrayRef<ResultName> results);
  void addBlock(Block block);
  void openRegion(Span brace);
  void closeRegion(Span last);
  void finishStatement();
  void finishSkippedUnit();

  // Definitions.cpp
  void startDefinition(Token name, DefinitionKind kind);
  void addAlias(Span span, Fingerprint &fingerprint, bool inLocation);
  void resolveLaterDefinitions();

  Document &document;
  llvm::StringRef text;
  Lexer lexer;
  llvm::ArrayRef<Unit> skipped;
  NameTable &names;
  std::vector<Scope> scopes;
  uint32_t line = 0;
  Span lastRead;
  bool skipping = false;
  bool inResources = false;
  bool closedRegion = false;
  llvm::DenseMap<llvm::StringRef, DefinitionId> definitionsByName;
  std::vector<Fingerprint> expansions;
  /// References to what is not defined yet, and whether each is inside a location.
  std::vector<std::pair<RefId, bool>> laterDefinitions;
  /// By hash, a power of two of them. A new line takes the place of an old one.
  std::vector<KnownLine> knownLines;
  std::vector<KnownRef> knownRefs;
  /// The line that is being read, and the op that would start on it.
  LineNames scanned;
  OpId scannedOp = kNone;
};

} // namespace passlens::ir
