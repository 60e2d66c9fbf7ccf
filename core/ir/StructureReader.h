// Splits text into statements (ops, block labels and alias definitions) and nests them.
//
// A statement runs until a later line starts another one, so every token belongs to some statement
// and is in its fingerprint. A wrong guess about custom syntax can misgroup tokens, but not lose
// them.
#pragma once

#include "core/ir/Document.h"
#include "core/ir/Fingerprint.h"

#include "llvm/ADT/DenseMap.h"

namespace passlens::ir {

class StructureReader {
public:
  StructureReader(Document &document, llvm::ArrayRef<Unit> skipped)
      : document(document), text(document.text()), lexer(text, document.lineSpan(0).begin),
        skipped(skipped), scopes(1) {}

  void run();

private:
  /// Stand-ins for names, which fingerprints leave out.
  enum Placeholder : uint64_t { ValueName = 1000, BlockName, LaterDefinition, ResultCount };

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

  // What runs for every line takes a Span, which is passed in registers, rather than a Token.

  // ReadStructure.cpp
  Ref &addRef(RefKind kind, Span span);
  [[gnu::always_inline]] inline void addToken(Token token);
  [[gnu::always_inline]] inline bool nameOp(Token token);
  [[gnu::always_inline]] inline void noteSymbol(Token token);
  [[gnu::always_inline]] inline void addName(Token token, llvm::StringRef previous,
                                             Fingerprint &fingerprint, bool inLocation);
  bool startResource(Token key);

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
};

} // namespace passlens::ir
