#include "core/graph/Conditions.h"

#include "core/ir/OpText.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace passlens::graph {
namespace {

using ir::kNone;
using ir::OpId;
using ir::TokenKind;

/// How many parts of a condition are read.
constexpr int kMaxParts = 32;

/// A question about a device.
struct Condition {
  enum Kind : uint8_t { Id, Other, Any, All };

  Kind kind = Other;
  /// For an Id, its pattern with quotes.
  std::string words;
  /// The op that asks.
  OpId test = kNone;
  std::vector<Condition> members;
};

std::string describe(const Condition &condition, bool isNested = false) {
  bool isAll = condition.kind == Condition::All;
  if (condition.kind < Condition::Any)
    return condition.words;
  if (condition.members.empty())
    return isAll ? "otherwise" : "never";
  std::string text =
      llvm::join(llvm::map_range(condition.members,
                                 [](const Condition &member) { return describe(member, true); }),
                 isAll ? " and " : " or ");
  return isNested && condition.members.size() > 1 ? "(" + text + ")" : text;
}

std::optional<bool> holds(const Condition &condition, llvm::StringRef id) {
  if (condition.kind == Condition::Other)
    return std::nullopt;
  if (condition.kind == Condition::Id) {
    std::string pattern = ir::decodeString(condition.words);
    auto glob = llvm::expectedToOptional(llvm::GlobPattern::create(pattern));
    return glob ? std::optional(glob->match(id)) : std::nullopt;
  }
  bool isAll = condition.kind == Condition::All;
  std::optional<bool> result = isAll;
  for (const Condition &member : condition.members) {
    std::optional<bool> answer = holds(member, id);
    if (answer == !isAll)
      return answer;
    if (!answer)
      result.reset();
  }
  return result;
}

std::optional<Condition> readTest(const ir::Document &document, const ir::SymbolTable &symbols,
                                  OpId op) {
  // Our host phase wraps each test in a function of its own, which starts with it.
  OpId callee = symbols.lookUp(ir::OpText(document, op).firstSymbol(), op);
  bool isWrapped = callee != kNone && document.ops[callee].subtreeEnd > callee + 1;
  ir::OpText text(document, isWrapped ? callee + 1 : op);
  if (std::optional<ir::Lexer> pattern = text.attribute("pattern")) {
    ir::Token token = pattern->nextSignificant();
    token = token.kind == TokenKind::String ? token : pattern->next();
    return Condition{Condition::Id, pattern->spelling(token).str(), op};
  }
  std::optional<ir::Lexer> key = text.clause("key");
  if (!key)
    return std::nullopt;
  llvm::StringRef category = key->spelling(key->nextSignificant());
  key->nextSignificant();
  llvm::StringRef wanted = key->spelling(key->nextSignificant());
  return Condition{category == R"("hal.device.id")" ? Condition::Id : Condition::Other,
                   (category.contains("format") ? "loads " : "") + wanted.str(), op};
}

/// Reads the conditions that values stand for.
class ValueReader {
public:
  ValueReader(const ir::Document &document, const ir::SymbolTable &symbols)
      : document(document), symbols(symbols) {}

  std::optional<Condition> readFirstOperand(OpId op) {
    auto operands = ir::operandsOf(document, op);
    return operands.empty() ? std::nullopt : read(operands.front());
  }

  /// IREE numbers the variant to load with a chain of selects.
  std::optional<Condition> readEquals(ir::ValueId value, std::optional<int64_t> number) {
    OpId op = ir::producerOf(document, value);
    if (op == kNone || !number || --budget < 0 || document.ops[op].name != "arith.select")
      return std::nullopt;
    auto operands = ir::operandsOf(document, op);
    if (operands.size() != 3)
      return std::nullopt;
    return ir::constantOf(document, operands[1]) == number ? read(operands[0])
                                                           : readEquals(operands[2], number);
  }

private:
  std::optional<Condition> read(ir::ValueId value) {
    OpId op = ir::producerOf(document, value);
    if (op == kNone || --budget < 0)
      return std::nullopt;
    if (testsDevice(document, op))
      return readTest(document, symbols, op);
    if (document.ops[op].name == "util.global.load")
      return readMemoized(op);
    llvm::StringRef verb = ir::lastComponent(document.ops[op].name);
    auto operands = ir::operandsOf(document, op);
    if (verb == "cmpi" && operands.size() == 2 && ir::OpText(document, op).after("eq"))
      return readEquals(operands[0], ir::constantOf(document, operands[1]));
    bool isAll = verb == "andi" || verb == "and";
    if (!isAll && verb != "ori" && verb != "or")
      return std::nullopt;
    Condition combined{isAll ? Condition::All : Condition::Any};
    for (ir::ValueId operand : operands) {
      std::optional<Condition> member = read(operand);
      if (!member)
        return std::nullopt;
      combined.test = member->test;
      combined.members.push_back(std::move(*member));
    }
    return combined;
  }

  /// IREE keeps the answer to a query in a global, and stores it in the initializer that follows.
  std::optional<Condition> readMemoized(OpId load) {
    llvm::StringRef name = ir::OpText(document, load).firstSymbol();
    OpId global =
        name.contains("_query_") && !name.ends_with("_ok") ? symbols.lookUp(name, load) : kNone;
    for (OpId op = global; op < document.ops.size() && op - global < kMaxParts; ++op)
      if (document.ops[op].name == "util.global.store" &&
          ir::OpText(document, op).firstSymbol() == name)
        return readFirstOperand(op);
    return std::nullopt;
  }

  const ir::Document &document;
  const ir::SymbolTable &symbols;
  int budget = kMaxParts;
};

Condition readMatch(const ir::Term &match) {
  if (match.text == "#hal.match.always")
    return {Condition::All};
  if (match.items.empty())
    return {Condition::Other, match.text.str()};
  if (match.text != "#hal.match.any" && match.text != "#hal.match.all")
    return {match.text.ends_with(".id") ? Condition::Id : Condition::Other,
            (match.text.contains("format") ? "loads " : "") + match.items.front().text.str()};
  Condition combined{match.text.ends_with("all") ? Condition::All : Condition::Any};
  for (const ir::Term &member : match.items.front().items)
    combined.members.push_back(readMatch(member));
  return combined;
}

std::vector<Condition> readCases(const ir::Document &document, OpId op) {
  std::vector<Condition> cases;
  // In generic syntax the conditions are one attribute.
  ir::Term conditions;
  if (std::optional<ir::Lexer> list = ir::OpText(document, op).attribute("conditions"))
    conditions = ir::readTerm(document, *list);
  std::vector<ir::Span> pieces = document.ownText(op);
  pieces.pop_back();
  for (auto [index, piece] : llvm::enumerate(pieces)) {
    Condition condition = index < conditions.items.size()
                              ? readMatch(conditions.items[index])
                              : Condition{Condition::Other, "case #" + std::to_string(index)};
    ir::Lexer lexer(document.text().take_front(piece.end), piece.begin);
    for (ir::Lexer here = lexer; conditions.items.empty(); here = lexer) {
      ir::Token token = lexer.nextSignificant();
      llvm::StringRef word = lexer.spelling(token);
      if (token.kind == TokenKind::Attribute && word.contains("match"))
        condition = readMatch(ir::readTerm(document, here));
      else if (word == "case" || word == "default")
        condition.words = document.text({token.span.begin, piece.end - 1}).trim();
      else if (token.kind != TokenKind::End)
        continue;
      break;
    }
    cases.push_back(std::move(condition));
  }
  return cases;
}

} // namespace

bool testsDevice(const ir::Document &document, OpId id) {
  const ir::Op &op = document.ops[id];
  if (op.name == "func.call")
    return ir::OpText(document, id).firstSymbol().starts_with("@hal.device.match");
  return op.name.starts_with("hal.device.match") || op.name == "hal.device.switch" ||
         op.name == "hal.device.query";
}

std::string describeDeviceCondition(const ir::Document &document, const ir::SymbolTable &symbols,
                                    OpId branch) {
  std::optional<Condition> condition = ValueReader(document, symbols).readFirstOperand(branch);
  return condition ? describe(*condition) : "";
}

std::string describeVariantCase(const ir::Document &document, const ir::SymbolTable &symbols,
                                OpId op, llvm::StringRef label) {
  llvm::StringRef digits = label;
  int64_t number = 0;
  auto refs = document.refsOf(op);
  auto flag = llvm::find_if(
      refs, [&](ir::RefId ref) { return document.refs[ref].kind == ir::RefKind::ValueUse; });
  if (flag == refs.end() || !digits.consume_front("case ") || digits.getAsInteger(10, number))
    return label.str();
  std::optional<Condition> condition =
      ValueReader(document, symbols).readEquals(document.refs[*flag].target, number);
  return condition ? describe(*condition) : label.str();
}

OpId deviceTestOf(const ir::Document &document, const ir::SymbolTable &symbols, OpId op) {
  if (testsDevice(document, op))
    return op;
  std::optional<Condition> condition = ValueReader(document, symbols).readFirstOperand(op);
  return condition ? condition->test : kNone;
}

std::optional<uint32_t> choiceFor(const ir::Document &document, const ir::SymbolTable &symbols,
                                  OpId op, llvm::StringRef id) {
  std::vector<Condition> cases;
  if (testsDevice(document, op))
    cases = readCases(document, op);
  else
    cases = {ValueReader(document, symbols).readFirstOperand(op).value_or(Condition())};
  for (auto [index, condition] : llvm::enumerate(cases))
    if (std::optional<bool> answer = holds(condition, id); answer != false)
      return answer ? std::optional<uint32_t>(index) : std::nullopt;
  return cases.size();
}

bool isAlwaysTaken(const ir::Document &document, OpId branch) {
  auto operands = ir::operandsOf(document, branch);
  return !operands.empty() && ir::constantOf(document, operands.front()) == 1;
}

std::vector<std::string> describeCases(const ir::Document &document, OpId op) {
  std::vector<std::string> cases;
  for (const Condition &condition : readCases(document, op))
    cases.push_back(describe(condition));
  return cases;
}

std::string describeCase(const ir::Document &document, const ir::Ref &successor) {
  constexpr size_t kLongestCase = 64;
  llvm::StringRef before =
      document.text().take_front(successor.text.begin).take_back(kLongestCase).rtrim();
  if (!before.consume_back(":") && !before.consume_back(","))
    return "";
  before = before.rtrim();
  llvm::StringRef word = before.substr(before.find_last_of(" \n[,") + 1);
  bool isValue = !word.empty() && (llvm::isDigit(word.front()) || word.front() == '-');
  return isValue ? "case " + word.str() : word == "default" || word == "unit" ? "default" : "";
}

} // namespace passlens::graph
