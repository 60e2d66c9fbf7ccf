#include "views/model/Explanations.h"

#include "views/Assets.h"

#include "llvm/Support/Regex.h"

#include <fstream>

namespace passlens::views {
namespace {

/// Keeps the words of links and of inline code.
std::string withoutMarkup(std::string prose) {
  static const llvm::Regex link(R"(\[([^]]*)\]\([^) ]*\))");
  while (link.match(prose))
    prose = link.sub("\\1", prose);
  std::erase(prose, '`');
  return prose;
}

void readPage(std::istream &page, Explanations &all) {
  std::vector<Paragraph> *pass = nullptr;
  bool inCode = false, continues = false;
  for (std::string raw; std::getline(page, raw);) {
    llvm::StringRef line = llvm::StringRef(raw).trim();
    if (line.consume_front("### `-")) {
      pass = &all[line.drop_back()];
      inCode = continues = false;
    } else if (line == "#### Options" || line == "#### Statistics") {
      pass = nullptr;
    } else if (line.starts_with("```")) {
      inCode = !inCode;
      continues = false;
    } else if (!pass || (!inCode && (line.empty() || (pass->empty() && line.starts_with("_"))))) {
      // The line in italics is the summary, which the trace already has.
      continues = false;
    } else {
      if (!std::exchange(continues, true) ||
          (!inCode && (line.starts_with("- ") || line.starts_with("* "))))
        pass->push_back({"", inCode});
      else
        pass->back().text += inCode ? '\n' : ' ';
      pass->back().text += inCode ? raw : line.str();
    }
  }
}

} // namespace

Explanations readExplanations() {
  Explanations all;
  std::error_code missing;
  for (const auto &entry : std::filesystem::directory_iterator(assetPath("passes"), missing)) {
    std::ifstream page(entry.path());
    readPage(page, all);
  }
  for (auto &pass : all)
    for (Paragraph &part : pass.second)
      if (!part.isCode)
        part.text = withoutMarkup(std::move(part.text));
  return all;
}

} // namespace passlens::views
