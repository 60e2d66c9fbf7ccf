// The reader of printed IR, and the analyses that trust what it read.
#include "core/devices/Output.h"
#include "core/diff/Diff.h"
#include "core/diff/Output.h"
#include "core/graph/Drawing.h"
#include "core/graph/Output.h"
#include "core/support/Limits.h"
#include "core/support/Text.h"
#include "tests/fuzz/Require.h"
#include "tests/fuzz/StructureProperties.h"

using namespace passlens;
using test::require;

namespace {

void drawGraphs(const ir::Document &document, const devices::Report &report) {
  std::vector<graph::Drawable> functions = graph::drawableSymbols(document);
  for (graph::Kind kind : {graph::Kind::ControlFlow, graph::Kind::Dataflow, graph::Kind::Calls}) {
    if (functions.empty())
      return;
    graph::DrawingOptions options;
    options.kind = kind;
    ir::OpId op = kind == graph::Kind::Calls
                      ? ir::kNone
                      : functions[graph::bestFunction(document, functions, kind)].op;
    graph::Graph drawing = graph::draw(document, report, op, options);
    graph::layOut(drawing);
    std::string svg = graph::render(drawing, "svg");
    require(svg == terminalSafe(svg), "a drawing holds no control characters");
  }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const char *bytes, size_t size) {
  llvm::StringRef text(bytes, size), broken = test::brokenStructureProperty(text);
  require(broken.empty(), broken);
  llvm::consumeError(limits::checkNesting("input", text));

  ir::DocumentPtr document = ir::Document::read(text.str());
  devices::Report report = devices::analyze(*document);
  drawGraphs(*document, report);

  std::string printed;
  llvm::raw_string_ostream out(printed);
  devices::print(report, out);
  // Against itself without a piece from the middle, so that much of it matches.
  std::string cut = (text.take_front(size / 2) + text.drop_front(size / 2 + size / 8)).str();
  diff::print(diff::Diff(diff::UnitText{text.str()}, diff::UnitText{cut}), out, {});
  require(printed == terminalSafe(printed), "what commands print holds no control characters");
  return 0;
}
