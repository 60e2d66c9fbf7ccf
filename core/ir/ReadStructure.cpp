// The loop over tokens, and what each adds to its statement: fingerprints and references.

#include "core/ir/Reader.h"
#include "core/ir/StructureReader.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"

namespace passlens::ir {
namespace {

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

} // namespace

StructureReader::StructureReader(Document &document, llvm::ArrayRef<Unit> skipped, NameTable &names)
    : document(document), text(document.text()), lexer(text, document.lineSpan(0).begin),
      skipped(skipped), names(names), scopes(1) {
  constexpr uint32_t kFewestLines = 16, kMostKnown = 2048;
  if (document.lineCount() >= kFewestLines)
    knownLines.resize(std::min(llvm::bit_floor(document.lineCount() / 2), kMostKnown));
}

void StructureReader::run() {
  bool firstOnLine = true;
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    if (token.kind == TokenKind::Newline) {
      if (skipping) {
        finishSkippedUnit();
      } else {
        ++line;
        readKnownLines();
      }
      firstOnLine = true;
    } else if (token.kind != TokenKind::Comment) {
      bool mayStart = firstOnLine || current().kind == StatementKind::None;
      if (!mayStart || !startStatement(token.kind, token.span))
        addToken(token);
      firstOnLine = false;
    } else if (isFalseComment(lexer.spelling(token), current().brackets)) {
      token = {TokenKind::Punctuation, {token.span.begin, token.span.begin + 2}};
      lexer = Lexer(text, token.span.end);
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

Ref &StructureReader::addRef(RefKind kind, Span span) {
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
void StructureReader::addToken(Token token) {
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
      startsLocation(lexer, previous, statement.brackets))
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

bool StructureReader::nameOp(Token token) {
  Statement &statement = current();
  statement.needsName = false;
  if (token.kind != TokenKind::Word && token.kind != TokenKind::String)
    return false;
  Op &op = document.ops[statement.id];
  op.name = fullOpName(unquote(lexer.spelling(token)),
                       op.parent == kNone ? "" : document.ops[op.parent].name);
  statement.content.append(hashText(op.name));
  statement.last = token.span;
  lastRead = token.span;
  statement.lastLine = line;
  return true;
}

/// Takes the `@name` in `dialect.op keyword... @name` as the op's symbol, until finishOp.
void StructureReader::noteSymbol(Token token) {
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

void StructureReader::addName(Token token, llvm::StringRef previous, Fingerprint &fingerprint,
                              bool inLocation) {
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
    NameTable::Name name = names.read(token.span.begin);
    ref.target = name.id;
    if (name.end < token.span.end)
      ref.element = parseElement(text.slice(name.end + 1, token.span.end));
    else
      ref.element = defines ? 1 : 0;
    if (defines) {
      declare(ref, name.id, statement.argumentCount, ValueKind::BlockArgument);
      statement.argumentCount += ref.element;
    }
    return fingerprint.append(ValueName);
  }
  if (token.kind == TokenKind::Block && statement.kind == StatementKind::Op) {
    addRef(RefKind::Successor, token.span).target = names.read(token.span.begin).id;
    return fingerprint.append(BlockName);
  }
  if ((token.kind == TokenKind::Attribute || token.kind == TokenKind::Type) &&
      isAliasName(spelling))
    return addAlias(token.span, fingerprint, inLocation);
  if (token.kind == TokenKind::Number && previous == "[" &&
      surroundDistinctNumber(text.take_front(token.span.begin), text.substr(token.span.end))) {
    addRef(RefKind::Distinct, token.span).element = inLocation;
    document.hasDistincts = true;
    return fingerprint.append(DistinctNumber);
  }
  if (token.kind == TokenKind::Symbol) {
    if (previous == "::" && statement.lastRef != kNone &&
        statement.lastRef + 1 == document.refs.size() &&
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

bool StructureReader::startResource(Token key) {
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

void readStructure(Document &document, llvm::ArrayRef<Unit> skipped, NameTable &names) {
  if (document.lineCount() > 0)
    StructureReader(document, skipped, names).run();
}

} // namespace passlens::ir
