#include "core/graph/Drawing.h"
#include "core/graph/Changes.h"

#include <gmock/gmock.h>

namespace passlens::graph {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

Graph graphOf(const std::string &text, Kind kind, llvm::StringRef path = "f",
              DrawingOptions options = {}) {
  options.kind = kind;
  Graph graph = drawIfPresent(*ir::Document::read(text), path, options);
  layOut(graph);
  return graph;
}

std::vector<std::string> edgesOf(const Graph &graph, std::optional<Outcome> outcome = {}) {
  std::vector<std::string> edges;
  for (const Edge &edge : graph.edges)
    if (!outcome || edge.outcome == outcome)
      edges.push_back(graph.nodes[edge.from].id + " " + edge.label + "> " +
                      graph.nodes[edge.to].id);
  return edges;
}

const Node &nodeOf(const Graph &graph, llvm::StringRef id) {
  return graph.nodes.at(
      llvm::find_if(graph.nodes, [&](const Node &node) { return node.id == id; }) -
      graph.nodes.begin());
}

const std::string kDevices = R"(util.global private @a = #hal.device.target<"local"> : !hal.device
util.global private @b = #hal.device.target<"vulkan"> : !hal.device
)";

TEST(Dataflow, FollowsTensorsAcrossLanes) {
  Graph graph = graphOf(kDevices + R"(func.func @f(%x: tensor<4xf32>) -> tensor<2x2xf32> {
  %0 = flow.dispatch @e::@one(%x) {stream.affinity = #hal.device.affinity<@a>} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = flow.tensor.transfer %0 : tensor<4xf32> to #hal.device.affinity<@b>
  %2 = flow.tensor.reshape %1 : tensor<4xf32> -> tensor<2x2xf32>
  %n = tensor.dim %x, %c0 : tensor<4xf32>
  %3 = flow.dispatch @e::@two(%2, %n) : (tensor<2x2xf32>, index) -> tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
})",
                        Kind::Dataflow);
  EXPECT_THAT(edgesOf(graph), ElementsAre("argument0 > line4", "line4 > line5", "line5 > line8",
                                          "line8 > result0"));
  EXPECT_EQ(graph.lanes.at(nodeOf(graph, "line4").lane).name, "@a");
  EXPECT_EQ(graph.lanes.at(nodeOf(graph, "line8").lane).name, "@b");
  EXPECT_EQ(nodeOf(graph, "line5").lines.at(0).text, "@a → @b, 16 bytes");
}

TEST(Dataflow, TellsThePartsOfABufferApart) {
  Graph graph = graphOf(R"(func.func @f() {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %r, %t = stream.resource.alloca uninitialized : !stream.resource<transient>{%n} => !stream.timepoint
  %0 = stream.cmd.execute await(%t) => with(%r as %s: !stream.resource<transient>{%n}) {
    stream.cmd.dispatch @e::@low { wo %s[%c0 for %c8] : !stream.resource<transient>{%n} }
    stream.cmd.dispatch @e::@high { wo %s[%c8 for %c8] : !stream.resource<transient>{%n} }
    stream.cmd.dispatch @e::@update { rw %s[%c0 for %c8] : !stream.resource<transient>{%n} }
    stream.cmd.copy %s[%c0], %s[%c8], %c8 : !stream.resource<transient>{%n} -> !stream.resource<transient>{%n}
    stream.cmd.dispatch @e::@read { ro %s[%c8 for %c8] : !stream.resource<transient>{%n} }
  } => !stream.timepoint
  return
})",
                        Kind::Dataflow);
  EXPECT_THAT(edgesOf(graph), ElementsAre("line6 > line8", "line8 > line9", "line9 > line10"));
}

TEST(Dataflow, ALoopCarriesItsValueBack) {
  Graph graph = graphOf(R"(func.func @f(%x: tensor<f32>, %n: index) {
  %r = scf.for %i = %n to %n step %n iter_args(%v = %x) -> (tensor<f32>) {
    %0 = arith.mulf %v, %v : tensor<f32>
    scf.yield %0 : tensor<f32>
  }
  return %r : tensor<f32>
})",
                        Kind::Dataflow);
  EXPECT_THAT(edgesOf(graph),
              UnorderedElementsAre("argument0 > line3", "line3 > line3", "line3 > result0"));
}

const std::string kSwitch = kDevices + R"(hal.executable private @e {
  hal.executable.variant public @cpu target(#hal.executable.target<"llvm-cpu", "elf">) {
    hal.executable.export public @k
  }
}
func.func @f(%c: i1) {
  %a = util.global.load @a : !hal.device
  call @launch(%a) : (!hal.device) -> ()
  return
}
func.func @both() {
  %a = util.global.load @a : !hal.device
  %b = util.global.load @b : !hal.device
  call @launch(%a) : (!hal.device) -> ()
  call @launch(%b) : (!hal.device) -> ()
  return
}
func.func private @launch(%d: !hal.device) {
  %0 = hal.device.match.id %d, pattern = ["vulk*"] : (!hal.device) -> i1
  cf.cond_br %0, ^gpu, ^next
^gpu:
  return
^next:
  %1 = hal.device.match.id %d, pattern = ["local"] : (!hal.device) -> i1
  cf.cond_br %1, ^cpu, ^none
^cpu:
  hal.device.dispatch %d, @e::@cpu::@k()
  return
^none:
  util.unreachable
})";

TEST(Calls, GoDownToVariants) {
  Graph graph = graphOf(kSwitch, Kind::Calls, "");
  EXPECT_THAT(edgesOf(graph), UnorderedElementsAre("@f > @launch", "@both ×2> @launch",
                                                   "@launch @cpu> @e", "@e > @e::cpu"));
  EXPECT_EQ(nodeOf(graph, "@e::cpu").lines.at(0).text, "llvm-cpu, elf");
  EXPECT_EQ(graphOf(kSwitch, Kind::Calls, "launch").nodes.size(), 3U);
}

Graph afterRunning(const char *function, std::vector<graph::Run::Device> devices) {
  DrawingOptions options;
  options.run = {function, std::move(devices)};
  return graphOf(kSwitch, Kind::ControlFlow, "launch", options);
}

TEST(PathTaken, FollowsEachDeviceThatReachesASwitch) {
  std::vector<graph::Run::Device> devices{{"cpu", {"@a"}}, {"vulkan", {"@b"}}};
  Graph one = afterRunning("f", devices);
  EXPECT_THAT(edgesOf(one, Outcome::Taken),
              ElementsAre("entry else> ^next", R"(^next "local"> ^cpu)"));
  EXPECT_EQ(nodeOf(one, "^gpu").outcome, Outcome::Skipped);
  Graph both = afterRunning("both", devices);
  EXPECT_THAT(edgesOf(both, Outcome::Skipped), ElementsAre("^next else> ^none"));
}

TEST(PathTaken, ClaimsNothingThatTheRunDoesNotTell) {
  for (const Graph &graph :
       {afterRunning("both", {{"cpu", {"@a"}}}), afterRunning("other", {{"cpu", {"@a"}}})})
    EXPECT_EQ(edgesOf(graph, Outcome::Unknown).size(), graph.edges.size());
}

TEST(Callees, OpenInPlaceWithTheirBlocks) {
  EXPECT_THAT(edgesOf(graphOf(kSwitch, Kind::ControlFlow)), IsEmpty());
  DrawingOptions options;
  options.toggled = {"@launch"};
  EXPECT_THAT(edgesOf(graphOf(kSwitch, Kind::ControlFlow, "f", options)),
              testing::IsSupersetOf({"entry calls> @launch", "@launch else> ^next"}));
  options.toggled = {"@f"};
  EXPECT_THAT(edgesOf(graphOf("func.func @f() {\n  call @f() : () -> ()\n}", Kind::ControlFlow, "f",
                              options)),
              ElementsAre("entry calls> entry"));
}

TEST(Conditions, SayWhichFormatAVariantNeeds) {
  EXPECT_THAT(edgesOf(graphOf(R"(util.global private @__a_query_0 : i1
util.initializer {
  %ok, %value = hal.device.query<%d : !hal.device> key("hal.executable.format" :: "elf") : i1, i1
  util.global.store %value, @__a_query_0 : i1
}
util.func @f() {
  %c0 = arith.constant 0 : index
  %q = util.global.load @__a_query_0 : i1
  %0 = arith.select %q, %c0, %none : index
  %1 = arith.cmpi eq, %0, %c0 : index
  cf.cond_br %1, ^bb1, ^bb1
^bb1:
  util.return
})",
                              Kind::ControlFlow)),
              Contains(R"(entry loads "elf"> ^bb1)"));
}

Graph stepped(const std::string &before, const std::string &after) {
  diff::Diff changes(ir::Document::read(before), ir::Document::read(after));
  Graph earlier = graphOf(before, Kind::ControlFlow);
  Graph graph = drawIfPresent(changes.document(diff::Side::After), "f", {});
  markChanges(graph, earlier, changes);
  layOutNear(graph, earlier,
             [&](uint32_t line) { return changes.partnerLine(diff::Side::After, line); });
  return graph;
}

const std::string kThreeWays = R"(func.func @f(%n: i32) {
  cf.switch %n : i32, [default: ^bb1, 1: ^bb2, 2: ^bb3]
^bb1:
  lab.first
  return
^bb2:
  lab.second
  return
^bb3:
  lab.third
  return
})";
const std::string kTwoWays = R"(func.func @f(%n: i32) {
  cf.switch %n : i32, [default: ^bb1, 1: ^bb2]
^bb1:
  lab.second
  return
^bb2:
  lab.third
  return
})";

TEST(Changes, ARemovedBlockKeepsItsPlaceAndSoDoTheRest) {
  Graph before = graphOf(kThreeWays, Kind::ControlFlow), after = stepped(kThreeWays, kTwoWays);
  for (auto [was, is] : {std::pair("^bb1", "removed:^bb1"), {"^bb2", "^bb1"}, {"^bb3", "^bb2"}}) {
    EXPECT_EQ(nodeOf(before, was).x, nodeOf(after, is).x) << was;
    EXPECT_EQ(nodeOf(before, was).y, nodeOf(after, is).y) << was;
  }
  EXPECT_EQ(nodeOf(after, "removed:^bb1").mark, Mark::Removed);
  EXPECT_EQ(nodeOf(after, "^bb1").mark, Mark::None);
  EXPECT_EQ(nodeOf(after, "entry").mark, Mark::Modified);
}

TEST(Changes, AnAddedBlockMakesWayForTheRest) {
  Graph before = graphOf(kTwoWays, Kind::ControlFlow), after = stepped(kTwoWays, kThreeWays);
  EXPECT_EQ(nodeOf(after, "^bb1").mark, Mark::Added);
  EXPECT_EQ(nodeOf(after, "^bb3").x - nodeOf(after, "^bb2").x,
            nodeOf(before, "^bb2").x - nodeOf(before, "^bb1").x);
}

} // namespace
} // namespace passlens::graph
