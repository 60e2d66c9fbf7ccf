#include "core/export/html/Code.h"
#include "core/graph/Output.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace passlens {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string numberedLines(int first, int count) {
  std::string text;
  for (int line = first; line < first + count; ++line)
    text += "%c = arith.constant " + std::to_string(line) + " : i32\n";
  return text;
}

TEST(Page, AnInsertedLineCostsLittleOfALongText) {
  std::string page;
  llvm::raw_string_ostream out(page);
  html::Pool pool(out);
  html::addText(*ir::Document::read(numberedLines(0, 2000)), pool);
  pool.finish();
  size_t first = page.size();
  html::addText(*ir::Document::read(numberedLines(0, 70) + "new\n" + numberedLines(70, 1930)),
                pool);
  pool.finish();
  EXPECT_GT(page.size(), first);
  EXPECT_LT(page.size() - first, first / 20);
}

TEST(Page, DataCannotEndItsElement) {
  nlohmann::json value = "</script><!-- \xC2\x85 \xC2\xB5 \\<";
  std::string element = html::dataElement("", value.dump());
  llvm::StringRef data = llvm::StringRef(element).split('>').second.rsplit("</script>").first;
  EXPECT_FALSE(data.contains('<'));
  EXPECT_EQ(nlohmann::json::parse(data), value);
}

TEST(Page, TextCannotPoseAsAColour) {
  EXPECT_EQ(html::colourLine("\"a\xC2\x81\xFF\""), "\xC2\x86\"a\\C2\\81\\FF\"");
}

TEST(GraphFiles, HoldAnyName) {
  std::string name = "\"<&\x1B\xEF\xBF\xBF\xFF\\";
  graph::Graph drawing{
      .name = name, .nodes = {{.id = name, .title = "t"}}, .lanes = {{.name = name}}};
  EXPECT_THAT(graph::toSvg(drawing),
              HasSubstr("<title>&quot;&lt;&amp;\\1B\xEF\xBF\xBD\\FF\\</title>"));
  EXPECT_THAT(graph::toDot(drawing),
              HasSubstr("digraph \"\\\"<&amp;\\\\1B\xEF\xBF\xBF\\\\FF\\\\\" {"));
  EXPECT_THAT(graph::toDot(drawing), Not(HasSubstr("\x1B")));
}

} // namespace
} // namespace passlens
