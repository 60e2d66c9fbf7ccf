// Splits text into statements (ops, block labels and alias definitions) and nests them.
//
// A statement runs until a later line starts another one, so every token belongs to some statement
// and is in its fingerprint. A wrong guess about custom syntax can misgroup tokens, but not lose
// them.

#include "core/ir/Fingerprint.h"
#include "core/ir/Reader.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace passlens::ir {
namespace {

/// Stand-ins for names, which fingerprints leave out.
enum Placeholder : uint64_t { ValueName = 1000, BlockName, LaterDefinition, ResultCount };

/// Most tokens are short enough to be their own hash.
uint64_t codeOf(llvm::StringRef token) {
  constexpr size_t kLongestPacked = 7;
  if (token.size() > kLongestPacked)
    return hashText(token);
  uint64_t code = 1;
  for (unsigned char c : token)
    code = code << 8 | c;
  return code;
}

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

class Reader {
public:
  Reader(Document &document, llvm::ArrayRef<Unit> skipped)
      : document(document), text(document.text()), lexer(text, document.lineSpan(0).begin),
        skipped(skipped), scopes(1) {}

  void run() {
    bool firstOnLine = true;
    for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
      if (token.kind == TokenKind::Newline) {
        if (skipping)
          finishSkippedUnit();
        else
          ++line;
        firstOnLine = true;
      } else if (token.kind != TokenKind::Comment) {
        bool mayStart = firstOnLine || current().kind == StatementKind::None;
        if (!mayStart || !startStatement(token))
          addToken(token);
        firstOnLine = false;
      }
    }
    if (skipping)
      finishSkippedUnit();
    while (scopes.size() > 1)
      closeRegion(current().kind == StatementKind::None ? lastRead : current().last);
    finishStatement();
    resolveLaterDefinitions();
  }

private:
  Statement &current() { return scopes.back().statement; }

  /// Starts a statement if one starts at the token. Returns whether the token was consumed.
  bool startStatement(Token token) {
    while (!skipped.empty() && skipped.front().firstLine < line)
      skipped = skipped.drop_front();
    if (!skipped.empty() && skipped.front().firstLine == line && token.kind != TokenKind::Value &&
        token.kind != TokenKind::Punctuation) {
      startOp(token, {});
      skipping = true;
      return false;
    }
    switch (token.kind) {
    case TokenKind::Value:
      if (startOpWithResults(token))
        return true;
      break;
    case TokenKind::Word:
    case TokenKind::String:
      if (!inResources && namesOp(token))
        startOp(token, {});
      else if (inResources && startResource(token))
        return true;
      break;
    case TokenKind::Block:
      if (startLabel(token))
        return true;
      break;
    case TokenKind::Attribute:
    case TokenKind::Type:
      if (scopes.size() == 1 && isAliasName(lexer.spelling(token)) &&
          lexer.punctuation(lexer.peek()) == '=' && !expectsMore()) {
        startDefinition(token, DefinitionKind::Alias);
        return true;
      }
      break;
    default:
      if (lexer.spelling(token) == "{-#") {
        finishStatement();
        inResources = true;
      }
      break;
    }
    if (inResources)
      return skipResourceFrame(token);
    if (current().kind == StatementKind::None && !(lexer.punctuation(token) == '}' && inRegion()))
      startOp(token, {});
    return false;
  }

  bool inRegion() const { return scopes.size() > 1; }

  bool expectsMore() {
    const Statement &open = current();
    if (open.kind == StatementKind::None)
      return false;
    llvm::StringRef last = open.last.in(text);
    return open.needsName || last == "," || last == ":" || last == "->" || last == "=";
  }

  size_t indentationOf(Token token) const {
    return token.span.begin - document.lineSpan(line).begin;
  }

  /// Whether the first word of a line is the name of an op without results.
  bool namesOp(Token token) {
    const Statement &open = current();
    if (open.kind == StatementKind::None)
      return true;
    llvm::StringRef word = lexer.spelling(token);
    char follower = lexer.punctuation(Lexer(lexer).next());
    bool evident = token.kind == TokenKind::String ? follower == '(' && word.contains('.')
                                                   : word.contains('.') || isShortOpName(word);
    bool indented = indentationOf(token) > open.indentation;
    // Inside brackets an op can start only because a damaged line left them open.
    if (open.brackets.depth() > 0 || expectsMore())
      return evident && !indented && !open.needsName && follower != '=' && follower != ',';
    if (token.kind == TokenKind::String)
      return follower == '(';
    return evident || (!indented && !isContinuationWord(word));
  }

  bool startOpWithResults(Token first) {
    Lexer ahead = lexer;
    llvm::SmallVector<ResultName, 4> results;
    Token token = first;
    while (token.kind == TokenKind::Value) {
      results.push_back({token.span});
      token = ahead.next();
      if (ahead.punctuation(token) == ':') {
        if (ahead.spelling(ahead.next()).getAsInteger(10, results.back().count))
          return false;
        token = ahead.next();
      }
      if (ahead.punctuation(token) == ',')
        token = ahead.next();
    }
    if (ahead.punctuation(token) != '=')
      return false;
    if (current().brackets.depth() > 0 || expectsMore()) {
      Token name = ahead.peek();
      if ((name.kind != TokenKind::Word && name.kind != TokenKind::String) ||
          !ahead.spelling(name).contains('.'))
        return false;
    }
    lexer = ahead;
    startOp(first, results);
    current().last = token.span;
    return true;
  }

  Statement &begin(StatementKind kind, uint32_t id, Token token) {
    finishStatement();
    inResources = inResources && kind == StatementKind::Definition;
    Statement &statement = current();
    statement.kind = kind;
    statement.id = id;
    statement.indentation = indentationOf(token);
    statement.last = token.span;
    statement.lastLine = line;
    return statement;
  }

  void startOp(Token token, llvm::ArrayRef<ResultName> results) {
    OpId id = document.ops.size();
    Statement &statement = begin(StatementKind::Op, id, token);
    statement.needsName = true;
    statement.mayNameSymbol = results.empty();
    Scope &scope = scopes.back();
    Op op{.text = token.span, .firstLine = line};
    if (inRegion()) {
      if (scope.block == kNone)
        addBlock({.header = {token.span.begin, token.span.begin}});
      op.parent = document.regions[scope.region].op;
      op.block = scope.block;
      Block &block = document.blocks[scope.block];
      block.firstOp = std::min(block.firstOp, id);
      block.lastOp = id;
    }
    if (scope.lastOp != kNone)
      document.ops[scope.lastOp].next = id;
    scope.lastOp = id;
    document.ops.push_back(op);

    uint64_t count = 0;
    for (const ResultName &result : results) {
      addRef(RefKind::ValueDefinition, result.name).element = result.count;
      count += result.count;
    }
    statement.content.append(ResultCount + count);
  }

  void addBlock(Block block) {
    Scope &scope = scopes.back();
    BlockId id = document.blocks.size();
    block.region = scope.region;
    block.firstLine = line;
    (scope.block == kNone ? document.regions[scope.region].firstBlock
                          : document.blocks[scope.block].next) = id;
    scope.block = id;
    scope.lastOp = kNone;
    document.blocks.push_back(block);
  }

  bool startLabel(Token token) {
    char follower = lexer.punctuation(Lexer(lexer).next());
    bool couldBeSuccessor = current().brackets.depth() > 0 || expectsMore();
    if (!inRegion() || !(follower == ':' || (follower == '(' && !couldBeSuccessor)))
      return false;
    begin(StatementKind::Label, document.blocks.size(), token).content.append(BlockName);
    addBlock({.label = lexer.spelling(token), .header = token.span});
    return true;
  }

  /// Also consumes the `=` or `:` after the name.
  void startDefinition(Token name, DefinitionKind kind) {
    Statement &statement = begin(StatementKind::Definition, document.definitions.size(), name);
    if (Lexer(lexer).next().kind == TokenKind::Punctuation)
      statement.last = lexer.next().span;
    size_t valueBegin = lexer.peek().span.begin;
    document.definitions.push_back({.name = unquote(lexer.spelling(name)),
                                    .value = {valueBegin, valueBegin},
                                    .firstLine = line,
                                    .kind = kind});
  }

  bool startResource(Token key) {
    Lexer ahead = lexer;
    if (ahead.punctuation(ahead.next()) != ':')
      return false;
    Token value = ahead.next();
    if (value.kind != TokenKind::String && value.kind != TokenKind::Word)
      return false;
    startDefinition(key, DefinitionKind::Resource);
    addToken(lexer.next());
    finishStatement();
    return true;
  }

  /// Passes over the groups and commas around the resources.
  bool skipResourceFrame(Token token) {
    inResources = lexer.spelling(token) != "#-}";
    return true;
  }

  Ref &addRef(RefKind kind, Span span) {
    Statement &statement = current();
    RefId id = document.refs.size();
    Ref &ref = document.refs.emplace_back();
    ref.text = span;
    ref.kind = kind;
    if (statement.kind == StatementKind::Op)
      ref.op = statement.id;
    else if (statement.kind == StatementKind::Label)
      ref.block = statement.id;
    if (statement.lastRef != kNone)
      document.refs[statement.lastRef].next = id;
    else if (ref.op != kNone)
      document.ops[ref.op].firstRef = id;
    else if (ref.block != kNone)
      document.blocks[ref.block].firstRef = id;
    statement.lastRef = id;
    return ref;
  }

  // The functions that see every token are inlined, so that it stays in registers.
  [[gnu::always_inline]] void addToken(Token token) {
    char c = lexer.punctuation(token);
    if (c == '}' && inRegion() && !skipping && current().brackets.innermost() != '{')
      closeRegion(token.span);
    else if (current().needsName && nameOp(token))
      return;

    Statement &statement = current();
    llvm::StringRef previous = statement.last.in(text);
    llvm::StringRef spelling = lexer.spelling(token);
    if (statement.mayNameSymbol)
      noteSymbol(token);
    statement.last = token.span;
    lastRead = token.span;
    statement.lastLine = line;
    // After `=` in an op, a location is an attribute like any other.
    if (spelling == "loc" && statement.locationDepth == kNone &&
        (previous != "=" || statement.kind == StatementKind::Definition) &&
        lexer.punctuation(lexer.peek()) == '(')
      statement.locationDepth = statement.brackets.depth();
    bool inLocation = statement.locationDepth != kNone;
    Fingerprint &fingerprint = inLocation ? statement.location : statement.content;

    if (token.kind != TokenKind::Punctuation)
      return addName(token, previous, fingerprint, inLocation);
    fingerprint.append(codeOf(spelling));
    char enclosing = statement.brackets.innermost();
    if (c == '{' && statement.kind == StatementKind::Op && enclosing != '<' && enclosing != '{' &&
        !skipping && opensRegion(lexer, previous))
      return openRegion(token.span);
    if (!(c == '}' && closedRegion))
      statement.brackets.accept(c);
    closedRegion = false;
    if (inLocation && statement.brackets.depth() <= statement.locationDepth)
      statement.locationDepth = kNone;
    if (c == ':' && statement.kind == StatementKind::Label && statement.brackets.depth() == 0)
      finishStatement();
  }

  [[gnu::always_inline]] bool nameOp(Token token) {
    Statement &statement = current();
    statement.needsName = false;
    if (token.kind != TokenKind::Word && token.kind != TokenKind::String)
      return false;
    Op &op = document.ops[statement.id];
    op.name = fullOpName(unquote(lexer.spelling(token)),
                         op.parent == kNone ? "" : document.ops[op.parent].name);
    statement.content.append(hashText(op.name));
    statement.last = lastRead = token.span;
    statement.lastLine = line;
    return true;
  }

  /// Takes the `@name` in `dialect.op keyword... @name` as the op's symbol, until finishOp.
  [[gnu::always_inline]] void noteSymbol(Token token) {
    Statement &statement = current();
    llvm::StringRef spelling = unquote(lexer.spelling(token));
    if (token.kind == TokenKind::Word || token.kind == TokenKind::String) {
      statement.surelyDefinesSymbol |= spelling == "private" || spelling == "public";
      return;
    }
    statement.mayNameSymbol = false;
    Op &op = document.ops[statement.id];
    if (token.kind == TokenKind::Symbol && lexer.spelling(lexer.peek()) != "::" &&
        !lastComponent(op.name).contains("call"))
      op.symbol = symbolName(spelling);
  }

  [[gnu::always_inline]] void addName(Token token, llvm::StringRef previous,
                                      Fingerprint &fingerprint, bool inLocation) {
    Statement &statement = current();
    llvm::StringRef spelling = lexer.spelling(token);
    if (token.kind == TokenKind::Word && spelling == "sym_name" &&
        statement.kind == StatementKind::Op) {
      Lexer ahead = lexer;
      if (ahead.punctuation(ahead.next()) == '=') {
        document.ops[statement.id].symbol = unquote(ahead.spelling(ahead.next()));
        statement.surelyDefinesSymbol = true;
      }
    }
    if (skipping)
      return;
    bool namesValues = statement.kind != StatementKind::Definition;
    if (token.kind == TokenKind::Value && namesValues) {
      bool defines = statement.kind == StatementKind::Label;
      Ref &ref = addRef(defines ? RefKind::ValueDefinition : RefKind::ValueUse, token.span);
      llvm::StringRef element = spelling.drop_until([](char c) { return c == '#'; });
      if (element.empty() || element.drop_front().getAsInteger(10, ref.element))
        ref.element = defines ? 1 : 0;
      return fingerprint.append(ValueName);
    }
    if (token.kind == TokenKind::Block && statement.kind == StatementKind::Op) {
      addRef(RefKind::Successor, token.span);
      return fingerprint.append(BlockName);
    }
    if ((token.kind == TokenKind::Attribute || token.kind == TokenKind::Type) &&
        isAliasName(spelling))
      return addAlias(token.span, fingerprint, inLocation);
    if (token.kind == TokenKind::Symbol) {
      if (previous == "::" && statement.lastRef != kNone &&
          document.refs[statement.lastRef].kind == RefKind::Symbol)
        document.refs[statement.lastRef].text.end = token.span.end;
      else
        addRef(RefKind::Symbol, token.span);
    } else if (previous == "<" && text.take_front(token.span.begin).ends_with("dense_resource<")) {
      laterDefinitions.emplace_back(document.refs.size(), false);
      addRef(RefKind::Alias, token.span);
    }
    fingerprint.append(codeOf(spelling));
  }

  void addAlias(Span span, Fingerprint &fingerprint, bool inLocation) {
    llvm::StringRef name = span.in(text);
    RefId id = document.refs.size();
    Ref &ref = addRef(RefKind::Alias, span);
    bool inDefinition = current().kind == StatementKind::Definition;
    // A location's alias can stand before or after the module, and must hash the same in both.
    auto known =
        inLocation && !inDefinition ? definitionsByName.end() : definitionsByName.find(name);
    if (known != definitionsByName.end()) {
      ref.target = known->second;
      document.definitions[ref.target].used = true;
      return fingerprint.append(expansions[ref.target]);
    }
    fingerprint.append(inDefinition ? hashText(name) : LaterDefinition);
    laterDefinitions.emplace_back(id, inLocation);
  }

  void openRegion(Span brace) {
    Statement &statement = current();
    const Op &op = document.ops[statement.id];
    RegionId id = document.regions.size();
    (statement.lastRegion == kNone ? document.ops[statement.id].firstRegion
                                   : document.regions[statement.lastRegion].next) = id;
    statement.lastRegion = id;
    document.regions.push_back({.text = brace, .firstLine = line, .op = statement.id});
    // What has a symbol and no argument list is a container, such as an executable.
    bool holdsSymbols = lastComponent(op.name) == "module" ||
                        (!op.symbol.empty() && *op.symbol.end() != '(' && *op.symbol.end() != '"');
    scopes.push_back({.region = id, .holdsSymbols = holdsSymbols});
  }

  /// `last` is the closing brace, or the last token of a text that was cut off.
  void closeRegion(Span last) {
    finishStatement();
    Region &region = document.regions[scopes.back().region];
    region.text.end = std::max(last.end, region.text.end);
    region.lastLine = document.lineAt(region.text.end - 1);
    scopes.pop_back();
    current().last.end = region.text.end;
    current().lastLine = region.lastLine;
    closedRegion = true;
  }

  void finishStatement() {
    Statement &statement = current();
    size_t end = statement.last.end;
    switch (statement.kind) {
    case StatementKind::None:
      return;
    case StatementKind::Op: {
      Op &op = document.ops[statement.id];
      op.text.end = end;
      op.lastLine = statement.lastLine;
      op.subtreeEnd = document.ops.size();
      op.fingerprint = statement.content.value();
      op.locationFingerprint = statement.location.value();
      if (op.firstRegion == kNone && !statement.surelyDefinesSymbol && !scopes.back().holdsSymbols)
        op.symbol = {};
      break;
    }
    case StatementKind::Label: {
      Block &block = document.blocks[statement.id];
      block.header.end = end;
      block.fingerprint = statement.content.value();
      block.locationFingerprint = statement.location.value();
      break;
    }
    case StatementKind::Definition: {
      Definition &definition = document.definitions[statement.id];
      definition.value = {std::min(definition.value.begin, end), end};
      definition.lastLine = statement.lastLine;
      if (statement.location.value() != 0 && statement.content.value() == 0) {
        definition.kind = DefinitionKind::Location;
        statement.content = statement.location;
      }
      definition.fingerprint = statement.content.value();
      expansions.push_back(statement.content);
      definitionsByName[definition.name] = statement.id;
      break;
    }
    }
    statement = {};
  }

  /// Called at the end of the unit's first line, which gave the op its name and symbol.
  void finishSkippedUnit() {
    Unit unit = skipped.front();
    skipped = skipped.drop_front();
    skipping = false;
    uint64_t end = uint64_t{line} + std::max(unit.lineCount, 1U);
    line = std::min<uint64_t>(end, document.lineCount());
    Statement &statement = current();
    statement.lastLine = line - 1;
    statement.last.end = document.lineSpan(line - 1).end;
    Op &op = document.ops[statement.id];
    finishStatement();
    op.skipped = true;
    op.fingerprint = unit.hash;
    op.locationFingerprint = 0;
    lexer = Lexer(text, line < document.lineCount() ? document.lineSpan(line).begin : text.size());
  }

  /// Adds to each fingerprint the aliases and resources that were defined after their use.
  void resolveLaterDefinitions() {
    for (auto [id, inLocation] : laterDefinitions) {
      Ref &ref = document.refs[id];
      llvm::StringRef name = unquote(document.text(ref.text));
      uint64_t meaning = hashText(name);
      if (auto known = definitionsByName.find(name); known != definitionsByName.end()) {
        ref.target = known->second;
        // No op's fingerprint covers what an alias refers to ahead of itself.
        document.definitions[ref.target].used |=
            inLocation || ref.op != kNone || ref.block != kNone;
        meaning = document.definitions[ref.target].fingerprint;
      }
      auto addTo = [&, inLocation = inLocation](auto &owner) {
        uint64_t &fingerprint = inLocation ? owner.locationFingerprint : owner.fingerprint;
        fingerprint = mixHash(fingerprint, meaning);
      };
      if (ref.op != kNone)
        addTo(document.ops[ref.op]);
      else if (ref.block != kNone)
        addTo(document.blocks[ref.block]);
    }
  }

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

} // namespace

void readStructure(Document &document, llvm::ArrayRef<Unit> skipped) {
  if (document.lineCount() > 0)
    Reader(document, skipped).run();
}

} // namespace passlens::ir
