#include "core/graph/ControlFlow.h"
#include "core/graph/Output.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace passlens::graph {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

Graph graphOf(const std::string &text) {
  ir::DocumentPtr document = ir::Document::read(text);
  Graph graph = controlFlowGraph(*document, llvm::cantFail(findDrawable(*document, "f")));
  layOut(graph);
  return graph;
}

std::vector<std::string> edgesOf(const Graph &graph) {
  std::vector<std::string> edges;
  edges.reserve(graph.edges.size());
  for (const Edge &edge : graph.edges)
    edges.push_back(graph.nodes[edge.from].id + " " + (edge.label.empty() ? "" : edge.label + " ") +
                    (edge.back ? "<- " : "-> ") + graph.nodes[edge.to].id);
  return edges;
}

TEST(ControlFlow, LabelsBranchesAndCases) {
  Graph graph = graphOf(R"(func.func @f(%c: i1, %n: i32) {
  cf.cond_br %c, ^bb1(%n : i32), ^bb2
^bb1(%x: i32):
  cf.switch %x : i32, [
    default: ^bb2,
    -3: ^bb1(%x : i32)
  ]
^bb2:
  return
^bb3:
  cf.br ^bb2
})");
  EXPECT_THAT(edgesOf(graph),
              ElementsAre("entry true -> ^bb1", "entry false -> ^bb2", "^bb1 default -> ^bb2",
                          "^bb1 case -3 <- ^bb1", "^bb3 -> ^bb2"));
  EXPECT_EQ(graph.nodes[1].title, "^bb1(%x: i32)");
  EXPECT_EQ(graph.nodes[2].kind, NodeKind::Exit);
  EXPECT_EQ(graph.nodes[3].kind, NodeKind::Unreachable);
}

TEST(ControlFlow, OpensStructuredOps) {
  Graph graph = graphOf(R"(func.func @f(%c: i1, %n: index) {
  scf.for %i = %n to %n step %n {
    scf.if %c {
      lab.work
    }
  }
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
})");
  EXPECT_THAT(edgesOf(graph),
              UnorderedElementsAre("entry -> line2", "line2 loop -> line3", "line3 true -> line4",
                                   "line4 <- line2", "line3 false <- line2", "line2 done -> line7",
                                   "line7 -> line8", "line8 true -> line10", "line10 <- line8",
                                   "line8 false -> line12"));
}

TEST(ControlFlow, SaysADeviceSwitchInWords) {
  Graph graph = graphOf(R"(func.func @f(%d: !hal.device) {
  %r = hal.device.switch(%d : !hal.device) -> i32
    #hal.match.any<[#hal.device.match.id<"vulkan*">, #hal.device.match.id<"cuda">]>() {
      hal.return
    },
    #hal.device.match.id<"local">() {
      hal.return
    }
  return
})");
  EXPECT_THAT(edgesOf(graph),
              ElementsAre(R"(entry "vulkan*" or "cuda" -> line4)", R"(entry "local" -> line7)",
                          "entry else -> line8", "line4 -> line9", "line7 -> line9"));
  EXPECT_EQ(graph.nodes[3].kind, NodeKind::Unreachable);
}

TEST(ControlFlow, OpensTheCasesOfAnOutlinedSwitch) {
  Graph graph = graphOf(R"(func.func @f(%d: !hal.device) {
  %0 = hal.device.match.id %d, pattern = ["vulkan*"] : (!hal.device) -> i1
  cf.cond_br %0, ^bb1, ^bb2
^bb1:
  call @f_switch_0_0_0_0() : () -> ()
  return
^bb2:
  %true = arith.constant true
  cf.cond_br %true, ^bb3, ^bb4
^bb3:
  return
^bb4:
  util.unreachable
}
func.func private @f_switch_0_0_0_0() {
  lab.work
})");
  EXPECT_THAT(edgesOf(graph), ElementsAre(R"(entry "vulkan*" -> ^bb1)", "entry else -> ^bb2",
                                          "^bb1 calls -> @f_switch_0_0_0_0",
                                          "^bb2 otherwise -> ^bb3", "^bb2 never -> ^bb4"));
  EXPECT_EQ(graph.nodes[2].lines.at(0).text, "lab.work");
  EXPECT_EQ(graph.nodes.back().kind, NodeKind::Unreachable);
}

TEST(ControlFlow, AnEmptyFunctionIsOneBlock) {
  EXPECT_EQ(graphOf("func.func @f() {\n}\n").nodes.size(), 1U);
  EXPECT_EQ(graphOf("func.func private @f()\n").nodes.size(), 1U);
}

TEST(ControlFlow, ALongBlockKeepsItsEnds) {
  std::string text = "func.func @f() {\n";
  for (int line = 0; line < 99; ++line)
    text += "  lab.op\n";
  std::vector<TextLine> lines = graphOf(text + "  return\n}\n").nodes.at(0).lines;
  ASSERT_EQ(lines.size(), ControlFlowOptions().maxLines);
  EXPECT_EQ(lines[10].text, "… 85 more lines");
  EXPECT_EQ(lines.back().text, "return");
}

TEST(ControlFlow, TextStaysTextInEveryFormat) {
  Graph graph = graphOf("func.func @f() {\n  lab.say \"</text>\\l&\xFF\"\n}\n");
  EXPECT_THAT(toSvg(graph), HasSubstr("&quot;&lt;/text&gt;\\l&amp;\\FF"));
  EXPECT_THAT(toDot(graph), HasSubstr(R"(\"</text>\\l&amp;\\FF\")"));
  EXPECT_THAT(toJson(graph).dump(), HasSubstr(R"(</text>\\l&\\FF)"));
}

} // namespace
} // namespace passlens::graph
