#include "core/ir/ValueTypes.h"

#include "core/ir/OpText.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::ir {
namespace {

using llvm::StringRef;
using Types = llvm::SmallVector<StringRef, 4>;

/// Reads `a, b` or `(a, b)`. What is not a type, such as a tied operand, is left empty.
Types readTypes(const Document &document, Lexer lexer) {
  if (lexer.punctuation(lexer.peek()) == '(')
    lexer.nextSignificant();
  Types types;
  do {
    Token head = lexer.nextSignificant();
    if (!llvm::is_contained({TokenKind::Word, TokenKind::Type, TokenKind::Value}, head.kind))
      break;
    if (lexer.punctuation(lexer.peek()) == '<') {
      lexer.nextSignificant();
      lexer.skipGroup();
    }
    types.push_back(
        head.kind == TokenKind::Value ? "" : document.text({head.span.begin, lexer.offset()}));
  } while (lexer.punctuation(lexer.nextSignificant()) == ',');
  return types;
}

/// The places in an op's own text, outside all brackets, after which types stand.
struct Signature {
  Signature(const Document &document, OpId op) {
    for (Span piece : document.ownText(op)) {
      Lexer lexer(document.text().take_front(piece.end), piece.begin);
      for (Token token = lexer.nextSignificant(); token.kind != TokenKind::End;
           token = lexer.nextSignificant()) {
        StringRef word = lexer.spelling(token);
        if (llvm::is_contained({"(", "[", "{", "<"}, word))
          lexer.skipGroup();
        else if (word == ":")
          colon = lexer;
        else if (word == "->" || (colon && (word == "to" || word == "into")))
          results = lexer;
      }
    }
  }

  std::optional<Lexer> colon, results;
};

/// `tensor<4x` and `f32` of `tensor<4xf32>`; nothing and `f32` of `f32`.
std::pair<StringRef, StringRef> splitShape(const Document &document, StringRef type) {
  if (!type.starts_with("tensor<") && !type.starts_with("memref<") && !type.starts_with("vector<"))
    return {"", type};
  size_t begin = type.find('<') + 1;
  for (size_t end = 0; (end = type.find_first_not_of("0123456789?*[]", begin)) != StringRef::npos &&
                       end > begin && type[end] == 'x';)
    begin = end + 1;
  Types element =
      readTypes(document, Lexer(document.text(), type.data() - document.text().data() + begin));
  return {type.take_front(begin), element.empty() ? "" : element.front()};
}

/// For upstream's ops that print no arrow. What the type after the colon means is up to each op.
std::string typeByConvention(const Document &document, StringRef name, const Types &printed) {
  StringRef dialect = name.split('.').first, verb = lastComponent(name);
  if (llvm::is_contained({"affine.apply", "affine.min", "affine.max", "tensor.dim", "memref.dim",
                          "tensor.rank", "memref.rank", "linalg.index"},
                         name))
    return "index";
  if (printed.empty())
    return "";
  auto [shape, element] = splitShape(document, printed.front());
  if (llvm::is_contained({"arith.cmpi", "arith.cmpf", "llvm.icmp", "llvm.fcmp"}, name))
    return shape.empty() ? "i1" : shape.str() + "i1>";
  if (llvm::is_contained({"memref.load", "affine.load", "tensor.extract", "llvm.extractelement"},
                         name))
    return element.str();
  if (llvm::is_contained({"arith.select", "llvm.select", "vector.load", "vector.transfer_read"},
                         name))
    return printed.back().str();
  bool isArithmetic = llvm::is_contained({"arith", "math", "llvm"}, dialect) &&
                      !llvm::is_contained({"extractvalue", "shufflevector", "cmpxchg"}, verb) &&
                      !verb.starts_with("is");
  bool makesItsType =
      llvm::is_contained({"constant", "alloc", "alloca", "empty", "get_global", "poison"}, verb) ||
      name.ends_with("global.load") || name == "vector.extract";
  return printed.size() == 1 && (isArithmetic || makesItsType) ? printed.front().str() : "";
}

std::string typeOfResult(const Document &document, OpId op, uint32_t position) {
  Signature signature(document, op);
  StringRef name = document.ops[op].name;
  // A function's type has an arrow of its own.
  if (name == "func.constant" && signature.results &&
      document.text(document.ops[op].text).find('"') == StringRef::npos)
    return "";
  if (signature.results) {
    Types types = readTypes(document, *signature.results);
    return position < types.size() ? types[position].str() : "";
  }
  if (name == "arith.constant" && !signature.colon)
    return "i1";
  return position > 0
             ? ""
             : typeByConvention(document, name,
                                signature.colon ? readTypes(document, *signature.colon) : Types());
}

/// From `: (a, b) -> c`, `return %a, %b : a, b` or `ins(%a, %b : a, b)`.
StringRef typeAtUse(const Document &document, RefId use) {
  OpId op = document.refs[use].op;
  if (op == kNone)
    return "";
  StringRef text = document.text().take_front(document.ops[op].text.end);
  size_t index = 0, count = 0;
  Signature signature(document, op);
  if (signature.colon && signature.results &&
      signature.colon->punctuation(signature.colon->peek()) == '(') {
    for (RefId id : document.refsOf(op))
      if (document.refs[id].kind == RefKind::ValueUse) {
        index = id == use ? count : index;
        ++count;
      }
    Types types = readTypes(document, *signature.colon);
    return types.size() == count ? types[index] : "";
  }

  auto between = [&](RefId first) {
    return text.slice(document.refs[first].text.end, document.refs[first + 1].text.begin).trim();
  };
  RefId first = use, last = use;
  while (first > 0 && between(first - 1) == ",")
    --first;
  while (last + 1 < document.refs.size() && between(last) == ",")
    ++last;
  StringRef lead = text.take_front(document.refs[first].text.begin).rtrim();
  Lexer lexer(text, document.refs[last].text.end);
  if (lexer.punctuation(lexer.nextSignificant()) != ':' ||
      !(lead.ends_with("(") || lead.ends_with("return") || lead.ends_with("yield")))
    return "";
  Types types = readTypes(document, lexer);
  return types.size() == last - first + 1 ? types[use - first] : "";
}

std::string typeOf(const Document &document, ValueId value, uint32_t element, unsigned depth) {
  constexpr unsigned kDeepest = 16, kUsesTried = 16;
  const Value &facts = document.values[value];
  const Ref &definition = document.refs[facts.definition];
  std::string type = facts.kind == ValueKind::Result
                         ? typeOfResult(document, definition.op, facts.position + element)
                         : document.argumentType(value).str();
  if (type.empty() && facts.kind == ValueKind::RegionArgument) {
    // As in `iter_args(%sum = %zero)`.
    StringRef name = document.ops[definition.op].name;
    const Ref *start = definition.next == kNone ? nullptr : &document.refs[definition.next];
    if (start && start->kind == RefKind::ValueUse && start->target != kNone && depth < kDeepest &&
        document.text({definition.text.end, start->text.begin}).trim() == "=")
      type = typeOf(document, start->target, start->element, depth + 1);
    else if (llvm::is_contained({"affine.for", "affine.parallel", "scf.parallel", "scf.forall"},
                                name))
      type = "index";
  }
  unsigned tried = 0;
  for (RefId use : document.usesOf(value)) {
    if (!type.empty() || ++tried > kUsesTried)
      break;
    if (document.refs[use].element == element)
      type = typeAtUse(document, use).str();
  }
  return type;
}

} // namespace

std::string typeOf(const Document &document, ValueId value, uint32_t element) {
  return typeOf(document, value, element, 0);
}

} // namespace passlens::ir
