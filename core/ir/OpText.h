// Reads facts out of an op's own text, for analyses that know some dialect's spelling.
#pragma once

#include "core/ir/Document.h"

#include <optional>

namespace passlens::ir {

/// An attribute or a type, with aliases expanded.
struct Term {
  /// Its key, if it is an entry of a dictionary.
  llvm::StringRef key;
  /// Its first token: a name, a literal, or the bracket that opens a list or a dictionary.
  llvm::StringRef text;
  /// What stands in its brackets. `#a<"x"[2]>` has two items, as `#a<"x", [2]>` has.
  std::vector<Term> items;

  /// The item with a key, or null.
  const Term *find(llvm::StringRef name) const;
};

/// Reads what `lexer` stands before, up to fixed limits of depth and size. The lexer's text must be
/// the document's or a prefix of it; or else another text, in which aliases stay as they are.
Term readTerm(const Document &document, Lexer lexer);

/// The results are lexers that stand just before what was asked for.
class OpText {
public:
  OpText(const Document &document, OpId op) : document(document), op(op) {}

  /// The value in `name = value`, unless that belongs to an argument or a result.
  std::optional<Lexer> attribute(llvm::StringRef name) const { return find(name, '='); }
  /// The inside of `keyword(...)`.
  std::optional<Lexer> clause(llvm::StringRef keyword) const { return find(keyword, '('); }
  /// What follows a token that is outside all brackets.
  std::optional<Lexer> after(llvm::StringRef token) const { return find(token, '\0'); }
  bool mentions(llvm::StringRef text) const;
  /// The first symbol that it refers to, as printed; or empty.
  llvm::StringRef firstSymbol() const;
  /// The last part of the name of what it runs, as printed; or empty.
  llvm::StringRef callee() const;

private:
  std::optional<Lexer> find(llvm::StringRef word, char follower) const;

  const Document &document;
  OpId op;
};

/// The values that an op's own text uses, in order. One that is not defined is kNone.
llvm::SmallVector<ValueId, 4> operandsOf(const Document &document, OpId op);
/// The op whose result a value is, or kNone.
OpId producerOf(const Document &document, ValueId value);
/// The number that a value is, if a constant op of any dialect gives it one. `true` is 1.
std::optional<int64_t> constantOf(const Document &document, ValueId value);
/// A string token's contents, with its escapes decoded.
std::string decodeString(llvm::StringRef token);

} // namespace passlens::ir
