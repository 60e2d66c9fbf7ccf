// Guesses, from the first tokens of a line, whether a statement starts there and of what kind.

#include "core/ir/StructureReader.h"
#include "core/ir/Syntax.h"

namespace passlens::ir {

/// Starts a statement if one starts at the token. Returns whether the token was consumed.
bool StructureReader::startStatement(TokenKind kind, Span span) {
  Token token{kind, span};
  while (!skipped.empty() && skipped.front().firstLine < line)
    skipped = skipped.drop_front();
  if (!skipped.empty() && skipped.front().firstLine == line && token.kind != TokenKind::Value &&
      token.kind != TokenKind::Punctuation) {
    startOp(span, {});
    skipping = true;
    return false;
  }
  switch (token.kind) {
  case TokenKind::Value:
    if (startOpWithResults(span))
      return true;
    break;
  case TokenKind::Word:
  case TokenKind::String:
    if (!inResources && namesOp(token))
      startOp(span, {});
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
    startOp(span, {});
  return false;
}

bool StructureReader::expectsMore() {
  const Statement &open = current();
  if (open.kind == StatementKind::None)
    return false;
  llvm::StringRef last = open.last.in(text);
  return open.needsName || last == "," || last == ":" || last == "->" || last == "=";
}

/// Whether the first word of a line is the name of an op without results.
bool StructureReader::namesOp(Token token) {
  const Statement &open = current();
  if (open.kind == StatementKind::None)
    return true;
  llvm::StringRef word = lexer.spelling(token);
  char follower = lexer.punctuation(Lexer(lexer).next());
  bool evident = token.kind == TokenKind::String ? follower == '(' && word.contains('.')
                                                 : word.contains('.') || isShortOpName(word);
  bool indented = indentationOf(token.span) > open.indentation;
  // Inside brackets an op can start only because a damaged line left them open.
  if (open.brackets.depth() > 0 || expectsMore())
    return evident && !indented && !open.needsName && follower != '=' && follower != ',';
  if (token.kind == TokenKind::String)
    return follower == '(';
  return evident || (!indented && !isContinuationWord(word));
}

bool StructureReader::startOpWithResults(Span first) {
  Lexer ahead = lexer;
  llvm::SmallVector<ResultName, 4> results;
  Token token{TokenKind::Value, first};
  while (token.kind == TokenKind::Value) {
    results.emplace_back().name = token.span;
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

bool StructureReader::startLabel(Token token) {
  char follower = lexer.punctuation(Lexer(lexer).next());
  bool couldBeSuccessor = current().brackets.depth() > 0 || expectsMore();
  if (!inRegion() || !(follower == ':' || (follower == '(' && !couldBeSuccessor)))
    return false;
  begin(StatementKind::Label, document.blocks.size(), token.span).content.append(BlockName);
  addBlock({.label = lexer.spelling(token), .header = token.span});
  return true;
}

/// Passes over the groups and commas around the resources.
bool StructureReader::skipResourceFrame(Token token) {
  inResources = lexer.spelling(token) != "#-}";
  return true;
}

} // namespace passlens::ir
