// Markdown as a flat list of blocks, for a panel, a terminal or a page to lay out.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace passlens::catalog {

/// Plain text, never markup. A link keeps only its words.
struct Span {
  enum class Style { Plain, Strong, Code };
  std::string text;
  Style style = Style::Plain;
};

struct Block {
  /// Code keeps its line breaks. A table is given as code, with its columns aligned.
  enum class Kind { Paragraph, Heading, Code };
  Kind kind = Kind::Paragraph;
  std::vector<Span> spans;
  /// The number of lists that it is in.
  unsigned depth = 0;
  /// `•` or `2.` on the first block of a list's item.
  std::string marker;

  std::string text() const;
};

std::vector<Block> readProse(llvm::StringRef markdown);

} // namespace passlens::catalog
