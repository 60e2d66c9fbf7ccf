#include "core/graph/Conditions.h"

#include "core/ir/OpText.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens::graph {
namespace {

using ir::kNone;
using ir::OpId;
using ir::TokenKind;

/// How many parts of a condition are put in words.
constexpr int kMaxParts = 32;

std::string combine(llvm::ArrayRef<std::string> parts, bool isAll, bool isNested) {
  if (parts.empty())
    return isAll ? "otherwise" : "never";
  std::string text = llvm::join(parts, isAll ? " and " : " or ");
  return isNested && parts.size() > 1 ? "(" + text + ")" : text;
}

/// What a device test looks for.
std::string describeTest(const ir::Document &document, const ir::SymbolTable &symbols, OpId op) {
  // Our host phase wraps each test in a function of its own, which starts with it.
  OpId callee = symbols.lookUp(ir::OpText(document, op).firstSymbol(), op);
  bool isWrapped = callee != kNone && document.ops[callee].subtreeEnd > callee + 1;
  ir::OpText text(document, isWrapped ? callee + 1 : op);
  if (std::optional<ir::Lexer> pattern = text.attribute("pattern")) {
    ir::Token token = pattern->nextSignificant();
    return pattern->spelling(token.kind == TokenKind::String ? token : pattern->next()).str();
  }
  std::optional<ir::Lexer> key = text.clause("key");
  if (!key)
    return "";
  llvm::StringRef category = key->spelling(key->nextSignificant());
  key->nextSignificant();
  llvm::StringRef wanted = key->spelling(key->nextSignificant());
  return (category.contains("format") ? "loads " : "") + wanted.str();
}

std::string describeValue(const ir::Document &document, const ir::SymbolTable &symbols,
                          ir::ValueId value, int &budget) {
  bool isNested = budget < kMaxParts;
  OpId op = ir::producerOf(document, value);
  if (op == kNone || --budget < 0)
    return "";
  if (testsDevice(document, op))
    return describeTest(document, symbols, op);
  llvm::StringRef verb = ir::lastComponent(document.ops[op].name);
  bool isAll = verb == "andi" || verb == "and";
  if (!isAll && verb != "ori" && verb != "or")
    return "";
  std::vector<std::string> parts;
  for (ir::ValueId operand : ir::operandsOf(document, op)) {
    parts.push_back(describeValue(document, symbols, operand, budget));
    if (parts.back().empty())
      return "";
  }
  return combine(parts, isAll, isNested);
}

std::string describeMatch(const ir::Term &match, bool isNested) {
  if (match.text == "#hal.match.always")
    return "otherwise";
  if (match.items.empty())
    return match.text.str();
  if (match.text != "#hal.match.any" && match.text != "#hal.match.all")
    return (match.text.contains("format") ? "loads " : "") + match.items.front().text.str();
  std::vector<std::string> parts;
  for (const ir::Term &member : match.items.front().items)
    parts.push_back(describeMatch(member, true));
  return combine(parts, match.text.ends_with("all"), isNested);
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
  auto operands = ir::operandsOf(document, branch);
  int budget = kMaxParts;
  return operands.empty() ? "" : describeValue(document, symbols, operands.front(), budget);
}

bool isAlwaysTaken(const ir::Document &document, OpId branch) {
  auto operands = ir::operandsOf(document, branch);
  return !operands.empty() && ir::constantOf(document, operands.front()) == 1;
}

std::vector<std::string> describeCases(const ir::Document &document, OpId op) {
  std::vector<std::string> cases;
  // In generic syntax the conditions are one attribute.
  ir::Term conditions;
  if (std::optional<ir::Lexer> list = ir::OpText(document, op).attribute("conditions"))
    conditions = ir::readTerm(document, *list);
  std::vector<ir::Span> pieces = document.ownText(op);
  pieces.pop_back();
  for (auto [index, piece] : llvm::enumerate(pieces)) {
    std::string label = index < conditions.items.size()
                            ? describeMatch(conditions.items[index], false)
                            : "case #" + std::to_string(index);
    ir::Lexer lexer(document.text().take_front(piece.end), piece.begin);
    for (ir::Lexer here = lexer; conditions.items.empty(); here = lexer) {
      ir::Token token = lexer.nextSignificant();
      llvm::StringRef word = lexer.spelling(token);
      if (token.kind == TokenKind::Attribute && word.contains("match"))
        label = describeMatch(ir::readTerm(document, here), false);
      else if (word == "case" || word == "default")
        label = document.text({token.span.begin, piece.end - 1}).trim();
      else if (token.kind != TokenKind::End)
        continue;
      break;
    }
    cases.push_back(std::move(label));
  }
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
