#include "core/sources/log/Outline.h"

#include "core/ir/Characters.h"
#include "core/ir/Syntax.h"
#include "core/sources/log/Lines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

StringRef takeName(StringRef text) { return text.take_front(ir::endOfWord(text, 0)); }

/// What follows an `@` or a `sym_name = `.
StringRef takeSymbol(StringRef text) {
  return text.starts_with('"') ? ir::unquote(ir::leadingString(text)) : takeName(text);
}

/// Where the generic form has `attribute`: among the properties, or after the regions.
StringRef findGenericAttribute(StringRef text, StringRef attribute) {
  for (StringRef line : {firstLine(text), lastLine(text)})
    for (size_t at = line.find(attribute, 1); at != StringRef::npos;
         at = line.find(attribute, at + 1))
      if (line[at - 1] == '{' || line[at - 1] == ' ')
        return line.substr(at + attribute.size());
  return {};
}

} // namespace

StringRef leadingOpName(StringRef line) {
  bool quoted = line.consume_front("\"");
  if (line.empty() || !(llvm::isAlpha(line.front()) || line.front() == '_'))
    return {};
  StringRef name = takeName(line), rest = line.drop_front(name.size());
  bool ends = quoted ? rest.starts_with("\"(")
                     : rest.empty() || llvm::is_contained({' ', '(', '\n'}, rest.front());
  return ends ? name : StringRef();
}

PrintedOp PrintedOp::read(StringRef text, size_t lines) {
  StringRef start = text.drop_front(indentOf(text));
  PrintedOp op{text, leadingOpName(start), {}, lines};
  if (op.name.empty())
    return op;
  if (op.isGeneric()) {
    op.symbol = takeSymbol(findGenericAttribute(text, "sym_name = "));
    return op;
  }
  StringRef rest = start.drop_front(op.name.size()).drop_while([](char c) {
    return ir::isWordCharacter(c) || c == ' ' || c == '"';
  });
  if (rest.consume_front("@"))
    op.symbol = takeSymbol(rest);
  return op;
}

bool PrintedOp::isGeneric() const { return text.substr(indentOf(text)).starts_with('"'); }

bool PrintedOp::isContainer() const {
  if (lines < 3 || name.empty())
    return false;
  if (ir::lastComponent(name) == "module" && isGeneric())
    return true;
  if (isGeneric())
    return findGenericAttribute(text, "function_type = ").empty();
  return symbol.empty() || !between(symbol.end(), text.end()).ltrim('"').starts_with('(');
}

bool PrintedOp::isNamedAs(const PrintedOp &other) const {
  if (symbol != other.symbol)
    return false;
  // A parent may print its children without their dialect.
  StringRef mine = fullName(), theirs = other.fullName();
  return mine == theirs || ir::lastComponent(mine) == theirs || mine == ir::lastComponent(theirs);
}

uint64_t PrintedOp::key() const {
  // DenseMap keeps the two largest keys for itself.
  return (llvm::xxh3_64bits(ir::lastComponent(name)) * 31 + llvm::xxh3_64bits(symbol)) >> 1;
}

StringRef PrintedOp::fullName() const { return name == "module" ? "builtin.module" : name; }

std::string PrintedOp::describe() const {
  return (fullName() + (symbol.empty() ? "" : " @") + symbol).str();
}

std::vector<PrintedOp> childrenOf(const PrintedOp &op) {
  std::vector<PrintedOp> children;
  size_t outer = indentOf(op.text), inner = outer + 2;
  const char *start = nullptr, *end = nullptr;
  size_t lines = 0, linesToEnd = 0;
  auto finishChild = [&] {
    if (start)
      children.push_back(PrintedOp::read(between(start, end), linesToEnd));
    start = nullptr;
  };
  StringRef rest = op.text;
  for (takeLine(rest); !rest.empty();) {
    StringRef line = takeLine(rest);
    // Most lines lie deep in a child, so look no further than tells that.
    size_t indent = indentOf(line.take_front(inner + 1));
    StringRef content = line.drop_front(indent);
    if (indent == outer && (closesRegion(content) || content.starts_with('^'))) {
      finishChild();
    } else if (indent == inner && (content.starts_with('%') || content.starts_with("//") ||
                                   !leadingOpName(content).empty())) {
      finishChild();
      start = content.starts_with("//") ? nullptr : line.data();
      lines = 0;
    }
    ++lines;
    if (!line.empty()) {
      end = rest.data();
      linesToEnd = lines;
    }
  }
  finishChild();
  return children;
}

void forEachNestedOp(const PrintedOp &op, llvm::function_ref<void(const PrintedOp &)> visit,
                     unsigned depth) {
  for (const PrintedOp &child : childrenOf(op)) {
    visit(child);
    if (depth < kMaxNesting && child.isContainer())
      forEachNestedOp(child, visit, depth + 1);
  }
}

void forEachMention(StringRef text, llvm::function_ref<bool(StringRef)> visit) {
  for (size_t at = text.find('@'); at != StringRef::npos; at = text.find('@')) {
    StringRef symbol = takeSymbol(text.substr(at + 1));
    if (!visit(symbol))
      return;
    text = text.substr(at + 1 + symbol.size());
  }
}

} // namespace passlens::logs
