#include "core/devices/Lookup.h"
#include "core/devices/Outcome.h"

#include <gmock/gmock.h>

namespace passlens::devices {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Report reportOf(const std::string &text, const Overrides &overrides = {}) {
  return analyze(*ir::Document::read(text), overrides);
}

/// A module with the default device `@a`, a device `@b`, and a function.
Report reportOfFunction(const std::string &function, const Overrides &overrides = {}) {
  return reportOf(R"(#a = #hal.device.affinity<@a>
#b = #hal.device.affinity<@b, [0, 3]>
module attributes {stream.affinity.default = #a} {
  util.global private @a = #hal.device.target<"local"> : !hal.device
  util.global private @b = #hal.device.target<"vulkan"> : !hal.device
)" + function + "\n}\n",
                  overrides);
}

std::vector<std::string> devicesOf(const Report &report) {
  std::vector<std::string> lines;
  for (const Device &device : report.devices) {
    lines.push_back(device.name + (device.isDefault ? "* " : " ") + describe(device.state).str());
    for (const Target &target : device.targets)
      lines.back() += "; " + describe(target);
  }
  return lines;
}

std::vector<std::string> placementsOf(const Report &report) {
  std::vector<std::string> lines;
  lines.reserve(report.placements.size());
  for (const Placement &placement : report.placements)
    lines.push_back(placement.op + (placement.inferred ? " ~" : " =") + placement.device);
  return lines;
}

/// From the last op, with the lines of the function counted from 1.
std::vector<std::string> lastChainOf(const Report &report) {
  std::vector<std::string> lines;
  for (const Link &link : chainOf(report, report.placements.back()))
    lines.push_back(std::to_string(link.line - 4) + (link.reason->inferred ? " ~ " : " = ") +
                    link.reason->text);
  return lines;
}

std::vector<std::string> transfersOf(const Report &report) {
  std::vector<std::string> lines;
  lines.reserve(report.transfers.size());
  for (const Transfer &transfer : report.transfers)
    lines.push_back(describeEnd(transfer.from, transfer.fromHost) + " " +
                    describeEnd(transfer.to, transfer.toHost) + " " +
                    std::to_string(transfer.bytes.value_or(0)) + " " + describeWaste(transfer));
  return lines;
}

TEST(Devices, ReadsWhatIsRequested) {
  Report report = reportOf(R"(#exe = #hal.executable.target<"llvm-cpu", "elf", {cpu = "x"}>
#cpu = #hal.device.target<"local", {ordinal = 1 : index}, [#exe]> : !hal.device
module attributes {hal.device.targets = {z = #cpu, m = [#hal.device.alias<"cuda"[2]> : !hal.device,
    #hal.device.fallback<@z> : !hal.device, #hal.device.ordinal<0> : !hal.device]}} {
})");
  EXPECT_THAT(devicesOf(report),
              ElementsAre("m* requested; cuda #2; the same as @z; the runtime's device #0",
                          "z requested; local #1 (elf)"));
  EXPECT_THAT(report.defaultReason, HasSubstr("alphabetically"));
}

TEST(Devices, TheModuleCanChooseTheDefault) {
  EXPECT_THAT(devicesOf(reportOf(R"(module attributes {hal.device.default = 1 : index,
      hal.device.targets = [#hal.device.alias<"a">, #hal.device.alias<"b">]} {
})")),
              ElementsAre("__device_0 requested; a", "__device_1* requested; b"));
}

TEST(Devices, ReadsPromisesOnArgumentsAndResults) {
  Report report = reportOf(
      R"(func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32> {iree.abi.affinity = #hal.device.promise<@p>})
    -> (tensor<2xf32> {iree.abi.affinity = #hal.device.promise<@q>}) {
  %0 = arith.negf %y : tensor<2xf32>
  %1 = arith.negf %x : tensor<2xf32>
})");
  EXPECT_THAT(devicesOf(report), ElementsAre("p promised", "q promised"));
  ASSERT_EQ(report.boundaries.size(), 2U);
  EXPECT_TRUE(report.boundaries[0].index == 1 && !report.boundaries[0].isResult);
  EXPECT_TRUE(report.boundaries[1].index == 0 && report.boundaries[1].isResult);
  EXPECT_THAT(placementsOf(report), ElementsAre("arith.negf ~p", "arith.negf ~"));
}

TEST(Devices, DerivesPlacementsFromProducersUsersAndTheDefault) {
  Report report = reportOfFunction(R"(func.func @f(%x: tensor<4x2xf16>, %n: index) {
  %0 = arith.negf %x : tensor<4x2xf16>
  %1 = flow.tensor.transfer %0 : tensor<4x2xf16> to #b
  %c = arith.constant dense<1.0> : tensor<4x2xf16>
  %2 = scf.for %i = %n to %n step %n iter_args(%t = %1) -> (tensor<4x2xf16>) {
    %s = arith.addf %t, %c : tensor<4x2xf16>
    scf.yield %s : tensor<4x2xf16>
  }
  %3 = arith.negf %x {stream.affinity = #a} : tensor<4x2xf16>
  %4 = arith.mulf %2, %3 : tensor<4x2xf16>
})");
  EXPECT_THAT(placementsOf(report),
              ElementsAre("arith.negf ~a", "flow.tensor.transfer =b", "arith.constant ~b",
                          "arith.addf ~b", "arith.negf =a", "arith.mulf ~"));
  EXPECT_EQ(report.placements[3].reasons.back().line, report.placements[1].line);
  EXPECT_THAT(report.placements[5].reasons.front().text, HasSubstr("ambiguous"));
  const Transfer &transfer = report.transfers.at(0);
  EXPECT_EQ(std::tie(transfer.from, transfer.to, transfer.bytes), std::tuple("a", "b", 16U));
}

TEST(Devices, SaysWhatAStepChanged) {
  Report before = reportOf(
      R"(module attributes {hal.device.targets = {a = #hal.device.alias<"gpu">, z = #hal.device.alias<"x">}} {
})");
  Report after = reportOfFunction("%0 = stream.async.alloca on(#b) : !stream.resource<*>");
  EXPECT_THAT(describeChanges(before, after),
              ElementsAre("@a is now declared", "@a is now local, and was gpu", "@b is new: vulkan",
                          "@z is gone", "ops on @b: 0 → 1"));
  EXPECT_THAT(describeChanges(after, after), ElementsAre());
}

TEST(Devices, PrefersRecordedReasons) {
  Report report = reportOfFunction(R"(func.func @f(%n: index) {
  %0 = stream.async.alloca on(#b) {stream.reasons = ["one", "\22two\22"]} : !stream.resource<*>{%n}
})");
  EXPECT_THAT(placementsOf(report), ElementsAre("stream.async.alloca =b"));
  EXPECT_EQ(report.placements[0].reasons.at(1).text, "\"two\"");
}

TEST(Devices, OpsInARegionTakeItsDevice) {
  Report report = reportOfFunction(R"(func.func @f(%x: !stream.resource<*>) {
  %n = arith.constant 64 : index
  %r, %t = stream.async.execute on(#b) with(%x as %y: !stream.resource<*>{%n}) -> !stream.resource<*>{%n} {
    %0 = stream.async.transfer %y : !stream.resource<*>{%n} -> to(#a) !stream.resource<*>{%n}
    %1 = stream.async.transfer %0 : !stream.resource<*>{%n} from(#a) -> !stream.resource<*>{%n}
    stream.yield %1 : !stream.resource<*>{%n}
  } => !stream.timepoint
})");
  ASSERT_EQ(report.transfers.size(), 2U);
  const Transfer &out = report.transfers[0];
  const Transfer &back = report.transfers[1];
  EXPECT_EQ(std::tie(out.from, out.to, out.bytes), std::tuple("b", "a", 64U));
  EXPECT_EQ(std::tie(back.from, back.to), std::tuple("a", "b"));
}

TEST(Devices, FollowsLoadsOfDeviceGlobalsIntoCalls) {
  Report report = reportOfFunction(R"(hal.executable private @e {
  func.func @kernel(%t: tensor<2xf32>) {
    %0 = arith.negf %t : tensor<2xf32>
  }
}
func.func private @launch(%d: !hal.device) {
  hal.device.dispatch %d, @e::@kernel() bindings()
}
func.func @f() {
  %d = util.global.load immutable @b : !hal.device
  call @launch(%d) : (!hal.device) -> ()
})");
  EXPECT_THAT(placementsOf(report), ElementsAre("hal.device.dispatch =b", "func.call =b"));
}

TEST(Devices, FollowsADeviceThroughAGlobalOfTheLlvmDialect) {
  Report report = reportOf(R"mlir(module {
  llvm.mlir.global internal @d(#llvm.zero) : !llvm.ptr
  func.func @initializer() {
    %0 = hal.device.find "cuda" ordinal(1) formats(["ptx"]) : !hal.device
    hal.device.require %0, "@d (cuda)"
  }
  func.func @f(%n: index) {
    %0 = llvm.mlir.addressof @d : !llvm.ptr
    %1 = llvm.load %0 : !llvm.ptr -> !llvm.ptr
    %2 = builtin.unrealized_conversion_cast %1 : !llvm.ptr to !hal.device
    %3 = hal.buffer.allocate %2, %n
  }
})mlir");
  EXPECT_THAT(devicesOf(report), ElementsAre("d* initialized; cuda #1 (ptx)"));
  EXPECT_THAT(placementsOf(report), ElementsAre("hal.buffer.allocate =d"));
}

TEST(Devices, RecoversTargetsFromTheMessageOfASearch) {
  EXPECT_THAT(devicesOf(reportOf(R"(module {
  util.global private @d : !hal.device
  util.initializer {
    util.status.check_ok %c, "HAL device `d` not found or unavailable: #hal.device.target<\22hip\22, [#hal.executable.target<\22rocm\22, \22hsaco\22>]>"
    util.global.store %found, @d : !hal.device
  }
})")),
              ElementsAre("d* initialized; hip (hsaco)"));
}

TEST(Devices, AChainPassesLoopsAndEndsAtTheCause) {
  Report report = reportOfFunction(R"(func.func @f(%x: tensor<2xf32> {stream.affinity = #b}) {
  %0 = arith.negf %x : tensor<2xf32>
  %1 = scf.for %i = %n to %n step %n iter_args(%t = %0) -> (tensor<2xf32>) {
    %s = arith.negf %t : tensor<2xf32>
    scf.yield %s : tensor<2xf32>
  }
  %2 = flow.tensor.update %y, %1[%n] : tensor<1xf32> -> %1 as tensor<2xf32>
})");
  EXPECT_THAT(lastChainOf(report),
              ElementsAre("7 ~ it overwrites its tied operand, which is on @b",
                          "4 ~ its operand is on @b", "2 ~ its operand is on @b",
                          "1 = argument 0 of @f has the affinity @b"));
}

TEST(Devices, AGlobalLivesWhereItIsReadAndDrawsItsOtherReaders) {
  Report report = reportOfFunction(R"(util.global private mutable @g : tensor<2xf32>
util.global private mutable @unread : tensor<2xf32>
func.func @f(%x: tensor<2xf32>) {
  %g = util.global.load @g : tensor<2xf32>
  %0 = arith.addf %g, %x {stream.affinity = #b} : tensor<2xf32>
  util.global.store %0, @unread : tensor<2xf32>
  %1 = arith.negf %g : tensor<2xf32>
})");
  EXPECT_THAT(placementsOf(report),
              ElementsAre("util.global ~b", "util.global ~b", "arith.addf =b", "arith.negf ~b"));
  EXPECT_THAT(lastChainOf(report),
              ElementsAre("7 ~ it reads the global @g, which is on @b", "1 ~ it is read on @b",
                          "5 = arith.addf has the affinity @b"));
}

TEST(Devices, RecordedReasonsLeadToTheOperandThatTheyName) {
  Report report = reportOfFunction(R"(func.func @f() {
  %0 = flow.dispatch @e::@f() {stream.affinity = #b, stream.reasons = ["it is used there, by x"]} : () -> tensor<2xf32>
  %1 = flow.dispatch @e::@f() {stream.affinity = #b, stream.reasons = ["own"]} : () -> tensor<2xf32>
  %2 = flow.dispatch @e::@g(%0, %1) {stream.affinity = #b, stream.reasons = ["its operand 1 is there"]} : () -> tensor<2xf32>
})");
  EXPECT_THAT(lastChainOf(report), ElementsAre("4 = its operand 1 is there", "3 = own"));
  EXPECT_EQ(report.placements[0].reasons[0].line, report.placements[2].line);
}

TEST(Devices, SaysWhereThePrintedDeviceIsNotTheDerivedOne) {
  Report report = reportOfFunction(R"(func.func @f(%v: !hal.buffer_view) {
  %0 = stream.tensor.import on(#a) %v : !hal.buffer_view -> tensor<2xf32> in !stream.resource<*>{%n}
  %1 = stream.async.dispatch on(#a) @e::@f(%0) : (!stream.resource<*>{%n}) -> !stream.resource<*>{%n}
  %2 = flow.dispatch @e::@f(%1) {stream.affinities = [#b]} : () -> tensor<2xf32>
  %3 = stream.async.dispatch on(#b) @e::@f(%0) : (!stream.resource<*>{%n}) -> !stream.resource<*>{%n}
})");
  EXPECT_THAT(report.placements[1].derived, ElementsAre());
  EXPECT_TRUE(report.placements[1].reasons[0].inferred);
  EXPECT_EQ(report.placements[2].device, "b");
  EXPECT_THAT(report.placements[2].derived, ElementsAre("a"));
  EXPECT_THAT(lastChainOf(report)[0], HasSubstr("the IR prints @b, but the rules give @a"));
}

TEST(Devices, ARegionFollowsTheTensorsThatItCaptures) {
  Report report =
      reportOfFunction(R"(func.func @f(%x: tensor<2xf32> {stream.affinity = #b}, %s: f32) {
  %0 = flow.dispatch @e::@fill(%s) : (f32) -> tensor<2xf32>
  %1 = flow.dispatch.region -> (tensor<2xf32>) {
    %sum = arith.addf %x, %0 : tensor<2xf32>
    flow.return %sum : tensor<2xf32>
  }
})");
  EXPECT_THAT(placementsOf(report), ElementsAre("flow.dispatch ~b", "flow.dispatch.region ~b"));
}

TEST(Devices, AStatedChoiceIsNotUnplaced) {
  Report report = reportOfFunction(R"(func.func @f() {
  %0 = stream.resource.alloca on(#hal.device.optimal<[#a, #b]>) : !stream.resource<*>{%n}
  %1 = test.use %0 : !stream.resource<*>
})");
  EXPECT_EQ(findUnplaced(report), &report.placements[1]);
}

TEST(Devices, PointsOutNeedlessCopies) {
  Report report = reportOfFunction(R"(func.func @f(%x: tensor<2xf32>) {
  %0 = flow.tensor.transfer %x : tensor<2xf32> to #b
  %1 = flow.tensor.transfer %0 : tensor<2xf32> to #b
  %2 = flow.tensor.transfer %1 : tensor<2xf32> to #a
  %3 = arith.negf %0 : tensor<2xf32>
  %4 = flow.tensor.transfer %3 : tensor<2xf32> to #a
  %5 = stream.async.transfer %4 : !stream.resource<*>{%n} from(#a) -> to(#a) !stream.resource<staging>{%n}
})");
  EXPECT_THAT(transfersOf(report),
              ElementsAre("@a @b 8 ", "@b @b 8 same device",
                          "@b @a 8 round trip: it left on line 7", "@b @a 8 ", "@a the host 0 "));
  const Route &back = report.routes.at(2);
  EXPECT_EQ(std::tie(back.count, back.bytes, back.roundTrips), std::tuple(2U, 16U, 1U));
}

TEST(Devices, ListsScheduledCopies) {
  Report report = reportOfFunction(R"(func.func @f() {
  %c0 = arith.constant 0 : index
  %n = arith.constant 32 : index
  %t = stream.cmd.execute on(#a) with(%p as %x: !stream.resource<*>{%n}, %q as %y: !stream.resource<*>{%n}) {
    stream.cmd.copy %x[%c0], %y[%c0], %n : !stream.resource<*>{%n} -> !stream.resource<*>{%n}
    stream.cmd.flush to(#b) %y[%c0 for %n] : !stream.resource<*>{%n}
    stream.cmd.invalidate from(#b) %y[%c0 for %n] : !stream.resource<*>{%n}
    stream.cmd.copy %y[%c0], %x[%c0], %n : !stream.resource<*>{%n} -> !stream.resource<*>{%n}
  } => !stream.timepoint
})");
  EXPECT_THAT(transfersOf(report), ElementsAre("@a @b 32 ", "@b @a 32 "));
}

TEST(Devices, ValuesAreWhereTheyWereMade) {
  Report report = reportOfFunction(R"(func.func @f(%x: tensor<2xf32>, %c: i1) {
  %0 = arith.negf %x : tensor<2xf32>
  %1 = flow.tensor.transfer %0 : tensor<2xf32> to #b
  %2 = util.optimization_barrier %1 : tensor<2xf32>
  %3 = arith.select %c, %0, %1 : tensor<2xf32>
})");
  EXPECT_THAT(report.values,
              testing::UnorderedElementsAre(ir::kNone, ir::kNone, 0, 1, 1, ir::kNone));
}

TEST(Devices, OverridesMoveWhatFollows) {
  std::string function = R"(func.func @f(%x: tensor<2xf32>) {
  %0 = arith.negf %x : tensor<2xf32>
  %1 = math.exp %x : tensor<2xf32>
  %2 = math.sin %1 : tensor<2xf32>
})";
  EXPECT_THAT(placementsOf(reportOfFunction(function, {.pins = {{7, "b"}}})),
              ElementsAre("arith.negf ~a", "math.exp =b", "math.sin ~b"));
  EXPECT_THAT(placementsOf(reportOfFunction(function, {.defaultDevice = "b"})),
              ElementsAre("arith.negf ~b", "math.exp ~b", "math.sin ~b"));
  EXPECT_THAT(llvm::toString(check({.pins = {{7, "c"}}}, reportOfFunction(function))),
              HasSubstr("it has @a, @b"));
}

} // namespace
} // namespace passlens::devices
