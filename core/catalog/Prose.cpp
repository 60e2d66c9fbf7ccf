#include "core/catalog/Prose.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <md4c.h>

#include <optional>

namespace passlens::catalog {
namespace {

using Table = std::vector<std::vector<std::string>>;

std::string align(const Table &table) {
  std::vector<size_t> widths;
  for (const auto &row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (auto [cell, width] : llvm::zip_first(row, widths))
      width = std::max(width, cell.size());
  }
  std::vector<std::string> lines;
  for (const auto &row : table) {
    std::string line;
    for (auto [cell, width] : llvm::zip_first(row, widths))
      line += cell + std::string(width + 2 - cell.size(), ' ');
    lines.push_back(llvm::StringRef(line).rtrim().str());
  }
  return llvm::join(lines, "\n");
}

class Reader {
public:
  std::vector<Block> blocks;

  void enterBlock(MD_BLOCKTYPE type, const void *detail) {
    if (type == MD_BLOCK_UL)
      lists.emplace_back();
    else if (type == MD_BLOCK_OL)
      lists.emplace_back(static_cast<const MD_BLOCK_OL_DETAIL *>(detail)->start);
    else if (type == MD_BLOCK_LI)
      marker = lists.back() ? std::to_string((*lists.back())++) + "." : "•";
    else if (type == MD_BLOCK_TR)
      table.emplace_back();
    else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
      table.back().emplace_back();
    next = type == MD_BLOCK_CODE ? Block::Kind::Code
           : type == MD_BLOCK_H  ? Block::Kind::Heading
                                 : Block::Kind::Paragraph;
  }

  void leaveBlock(MD_BLOCKTYPE type) {
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
      lists.pop_back();
    } else if (type == MD_BLOCK_TABLE) {
      next = Block::Kind::Code;
      append(align(std::exchange(table, {})));
    } else if (type == MD_BLOCK_CODE && !next) {
      std::string &code = blocks.back().spans.back().text;
      code.resize(llvm::StringRef(code).rtrim().size());
    }
    next = Block::Kind::Paragraph;
  }

  void changeSpan(MD_SPANTYPE type, int by) {
    codeDepth += type == MD_SPAN_CODE ? by : 0;
    strongDepth += type == MD_SPAN_STRONG ? by : 0;
  }

  void addText(MD_TEXTTYPE type, llvm::StringRef text) {
    if (type == MD_TEXT_BR || type == MD_TEXT_SOFTBR || type == MD_TEXT_NULLCHAR)
      text = " ";
    else if (type == MD_TEXT_ENTITY)
      text = llvm::StringSwitch<llvm::StringRef>(text)
                 .Case("&lt;", "<")
                 .Case("&gt;", ">")
                 .Case("&amp;", "&")
                 .Default(text);
    append(text);
  }

private:
  void append(llvm::StringRef text) {
    if (!table.empty())
      return void(table.back().back() += text);
    if (std::optional<Block::Kind> kind = std::exchange(next, std::nullopt))
      blocks.push_back({*kind, {}, static_cast<unsigned>(lists.size()), std::exchange(marker, {})});
    Span::Style style = codeDepth     ? Span::Style::Code
                        : strongDepth ? Span::Style::Strong
                                      : Span::Style::Plain;
    std::vector<Span> &spans = blocks.back().spans;
    if (spans.empty() || spans.back().style != style)
      spans.push_back({"", style});
    spans.back().text += text;
  }

  /// The block that the next text starts. Unset while text goes on in the last one.
  std::optional<Block::Kind> next = Block::Kind::Paragraph;
  /// The next number of each open list, if it is numbered.
  std::vector<std::optional<unsigned>> lists;
  std::string marker;
  Table table;
  int codeDepth = 0, strongDepth = 0;
};

Reader &readerAt(void *address) { return *static_cast<Reader *>(address); }

} // namespace

std::string Block::text() const {
  return llvm::join(llvm::map_range(spans, std::mem_fn(&Span::text)), "");
}

std::vector<Block> readProse(llvm::StringRef markdown) {
  // Without HTML, `memref<4xf32>` in a sentence stays what it is.
  MD_PARSER parser{.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML | MD_FLAG_COLLAPSEWHITESPACE};
  parser.enter_block = [](MD_BLOCKTYPE type, void *detail, void *reader) {
    readerAt(reader).enterBlock(type, detail);
    return 0;
  };
  parser.leave_block = [](MD_BLOCKTYPE type, void *, void *reader) {
    readerAt(reader).leaveBlock(type);
    return 0;
  };
  parser.enter_span = [](MD_SPANTYPE type, void *, void *reader) {
    readerAt(reader).changeSpan(type, 1);
    return 0;
  };
  parser.leave_span = [](MD_SPANTYPE type, void *, void *reader) {
    readerAt(reader).changeSpan(type, -1);
    return 0;
  };
  parser.text = [](MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *reader) {
    readerAt(reader).addText(type, {text, size});
    return 0;
  };
  Reader reader;
  md_parse(markdown.data(), markdown.size(), &parser, &reader);
  return std::move(reader.blocks);
}

} // namespace passlens::catalog
