#include "core/ir/OpText.h"

#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens::ir {
namespace {

class TermReader {
public:
  explicit TermReader(const Document &document) : document(document) {}

  Term read(Lexer &lexer, int depth) {
    Token token = lexer.nextSignificant();
    Term term{.text = lexer.spelling(token)};
    if (--budget < 0 || depth > kMaxDepth)
      return term;
    if (std::optional<Lexer> expansion = expand(lexer, token))
      return read(*expansion, depth + 1);
    char first = lexer.punctuation(token);
    if (first == '[' || first == '{' || first == '(') {
      readItems(lexer, term, depth);
    } else if (lexer.punctuation(lexer.peek()) == '<') {
      lexer.nextSignificant();
      readItems(lexer, term, depth);
    }
    return term;
  }

private:
  static constexpr int kMaxDepth = 32;

  std::optional<Lexer> expand(const Lexer &lexer, Token token) const {
    if ((token.kind != TokenKind::Attribute && token.kind != TokenKind::Type) ||
        lexer.spelling(token).data() != document.text(token.span).data())
      return std::nullopt;
    RefId ref = document.refAt(token.span.begin);
    if (ref == kNone || document.refs[ref].target == kNone)
      return std::nullopt;
    Span value = document.definitions[document.refs[ref].target].value;
    return Lexer(document.text().take_front(value.end), value.begin);
  }

  void readItems(Lexer &lexer, Term &term, int depth) {
    llvm::StringRef key;
    while (budget > 0) {
      Token next = lexer.peek();
      char c = lexer.punctuation(next);
      if (next.kind == TokenKind::End || c == ']' || c == '}' || c == ')' || c == '>') {
        lexer.nextSignificant();
        return;
      }
      if (c == ',' || c == ':' || c == '=')
        lexer.nextSignificant();
      if (c == ':') {
        read(lexer, depth + 1); // The type of the item before.
      } else if (c == '=' && !term.items.empty()) {
        key = unquote(term.items.back().text);
        term.items.pop_back();
      } else if (c != ',') {
        term.items.push_back(read(lexer, depth + 1));
        term.items.back().key = std::exchange(key, "");
      }
    }
  }

  const Document &document;
  /// Aliases can nest so as to double in size at each level.
  int budget = 20000;
};

} // namespace

const Term *Term::find(llvm::StringRef name) const {
  auto found = llvm::find_if(items, [&](const Term &item) { return item.key == name; });
  return found == items.end() ? nullptr : &*found;
}

Term readTerm(const Document &document, Lexer lexer) { return TermReader(document).read(lexer, 0); }

bool OpText::mentions(llvm::StringRef text) const {
  if (document.ops[op].firstRegion == kNone)
    return document.text(document.ops[op].text).contains(text);
  return llvm::any_of(document.ownText(op),
                      [&](Span piece) { return document.text(piece).contains(text); });
}

std::optional<Lexer> OpText::find(llvm::StringRef word, char follower) const {
  if (!mentions(word))
    return std::nullopt;
  // In `{...}` and `<{...}>`, the op's own attributes lie in no other bracket.
  int depth = 0;
  Brackets all;
  for (Span piece : document.ownText(op)) {
    Lexer lexer(document.text().take_front(piece.end), piece.begin);
    for (Token token = lexer.nextSignificant(); token.kind != TokenKind::End;
         token = lexer.nextSignificant()) {
      char c = lexer.punctuation(token);
      depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
      all.accept(c);
      if (depth != 0 || lexer.spelling(token) != word)
        continue;
      if (follower == '\0' && all.depth() == 0)
        return lexer;
      if (follower != '\0' && lexer.punctuation(lexer.peek()) == follower) {
        lexer.nextSignificant();
        return lexer;
      }
    }
  }
  return std::nullopt;
}

llvm::StringRef OpText::firstSymbol() const {
  for (RefId id : document.refsOf(op))
    if (document.refs[id].kind == RefKind::Symbol)
      return document.text(document.refs[id].text);
  return {};
}

llvm::StringRef OpText::callee() const {
  llvm::StringRef first;
  for (RefId id : document.refsOf(op)) {
    const Ref &ref = document.refs[id];
    llvm::StringRef name = document.text(ref.text);
    if (ref.kind == RefKind::Symbol && name.contains("::"))
      return name.rsplit("::").second;
    // Not the device in an affinity.
    if (ref.kind == RefKind::Symbol && first.empty() && document.text()[ref.text.begin - 1] != '<')
      first = name;
  }
  return first;
}

llvm::SmallVector<ValueId, 4> operandsOf(const Document &document, OpId op) {
  llvm::SmallVector<ValueId, 4> operands;
  for (RefId id : document.refsOf(op))
    if (document.refs[id].kind == RefKind::ValueUse)
      operands.push_back(document.refs[id].target);
  return operands;
}

OpId producerOf(const Document &document, ValueId value) {
  return value == kNone || document.values[value].kind != ValueKind::Result
             ? kNone
             : document.ownerOf(value);
}

std::optional<int64_t> constantOf(const Document &document, ValueId value) {
  OpId op = producerOf(document, value);
  if (op == kNone || !lastComponent(document.ops[op].name).equals_insensitive("constant"))
    return std::nullopt;
  OpText text(document, op);
  std::optional<Lexer> named = text.attribute("value");
  std::optional<Lexer> lexer = named ? named : text.after("=");
  if (!lexer)
    return std::nullopt;
  if (!named)
    lexer->nextSignificant(); // The op's name.
  if (lexer->punctuation(lexer->peek()) == '(')
    lexer->nextSignificant();
  llvm::StringRef literal = lexer->spelling(lexer->nextSignificant());
  int64_t number = literal == "true" ? 1 : 0;
  if (literal != "true" && literal != "false" && literal.getAsInteger(10, number))
    return std::nullopt;
  return number;
}

std::string decodeString(llvm::StringRef token) { return decodeEscapes(unquote(token)); }

} // namespace passlens::ir
