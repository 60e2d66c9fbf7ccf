#include "core/catalog/Pages.h"

#include "core/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::catalog {
namespace {

constexpr size_t terminalColumns = 96;

Block heading(std::string title) { return {Block::Kind::Heading, {{std::move(title)}}}; }

Block item(unsigned depth, std::string name, const std::string &text) {
  return {Block::Kind::Paragraph, {{std::move(name), Span::Style::Code}, {text}}, depth, "•"};
}

std::string after(llvm::StringRef separator, const std::string &text) {
  return text.empty() ? "" : separator.str() + text;
}

void addOptions(std::vector<Block> &page, llvm::ArrayRef<PassOption> options) {
  if (!options.empty())
    page.push_back(heading("Options"));
  for (const PassOption &option : options) {
    page.push_back(item(1, option.name,
                        " (" + option.type + after(", default ", option.defaultValue.value_or("")) +
                            ")" + after(": ", option.help)));
    for (const Choice &choice : option.choices)
      page.push_back(item(2, choice.value, after(": ", choice.help)));
  }
}

/// An ODS format puts its literals between backquotes, which make it hard to read. They stay only
/// where the literal could be taken for a part of the format.
std::string unquoteLiterals(llvm::StringRef format) {
  std::string text;
  bool isLiteral = false;
  for (llvm::StringRef part : llvm::split(format, '`'))
    text += std::exchange(isLiteral, !isLiteral) && llvm::is_contained({"(", ")", "?"}, part)
                ? "'" + part.str() + "'"
                : part.str();
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  return llvm::join(words, " ");
}

void printWrapped(const Block &block, size_t margin, llvm::raw_ostream &out) {
  std::string text;
  for (const Span &span : block.spans)
    text +=
        span.style == Span::Style::Code && block.marker.empty() ? "`" + span.text + "`" : span.text;
  size_t column = margin;
  for (llvm::StringRef word : llvm::split(text, ' ')) {
    if (column > margin && column + word.size() >= terminalColumns)
      (out << '\n').indent(column = margin);
    llvm::StringRef space = column > margin ? " " : "";
    out << space << terminalSafe(word);
    column += space.size() + word.size();
  }
  out << '\n';
}

} // namespace

std::vector<Block> pageOf(const PassDoc &pass, bool inBuiltinPipeline) {
  std::vector<Block> page = readProse(inBuiltinPipeline ? pass.use : "");
  if (!page.empty() && !pass.description.empty())
    page.push_back(heading("From MLIR's documentation"));
  llvm::append_range(page, readProse(pass.description));
  if (inBuiltinPipeline)
    std::ranges::rotate(page, llvm::find_if(page, [](const Block &block) {
                          return block.spans.front().text == "Why:";
                        }));
  addOptions(page, pass.options);
  return page;
}

std::vector<Block> pageOf(const IrDoc &doc) {
  std::vector<Block> page = readProse(doc.description);
  if (!doc.syntax.empty())
    llvm::append_values(page, heading("Syntax"),
                        Block{Block::Kind::Code, {{unquoteLiterals(doc.syntax)}}});
  for (llvm::StringRef kind : {"operand", "attribute", "result", "region", "successor"}) {
    size_t start = page.size();
    for (const OpPart &part : doc.parts) {
      if (part.kind != kind)
        continue;
      if (page.size() == start)
        page.push_back(heading(kind.take_front().upper() + kind.drop_front().str() + "s"));
      page.push_back(item(1, part.name, after(part.name.empty() ? "" : ": ", part.constraint)));
    }
  }
  return page;
}

std::string summarize(const IrDoc &doc) {
  std::vector<Block> blocks = readProse(doc.summary.empty() ? doc.description : doc.summary);
  if (blocks.empty() || blocks.front().kind != Block::Kind::Paragraph)
    return "";
  std::string text = blocks.front().text();
  if (doc.summary.empty())
    text.resize(std::min(text.size(), text.find(". ")));
  return text;
}

void print(llvm::ArrayRef<Block> page, llvm::raw_ostream &out, bool colour) {
  constexpr size_t listIndent = 3, codeIndent = 4;
  const Block *previous = nullptr;
  for (const Block &block : page) {
    bool continuesList = previous && !block.marker.empty() &&
                         (!previous->marker.empty() || previous->kind == Block::Kind::Heading);
    out << (continuesList ? "" : "\n");
    previous = &block;
    size_t margin = block.depth * listIndent;
    if (block.kind == Block::Kind::Code) {
      std::string code = terminalSafe(block.text());
      for (llvm::StringRef line : llvm::split(code, '\n'))
        out.indent(line.empty() ? 0 : margin + codeIndent) << line << '\n';
      continue;
    }
    if (block.marker.empty())
      out.indent(margin);
    else
      out.indent(margin - listIndent) << (block.marker == "•" ? " -" : block.marker) << ' ';
    bool isBold = colour && block.kind == Block::Kind::Heading;
    out << (isBold ? "\033[1m" : "");
    printWrapped(block, margin, out);
    out << (isBold ? "\033[0m" : "");
  }
}

} // namespace passlens::catalog
