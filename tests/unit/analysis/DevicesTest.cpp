#include "core/devices/Devices.h"

#include <gmock/gmock.h>

namespace passlens::devices {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Report reportOf(const std::string &text) { return analyze(*ir::Document::read(text)); }

/// A module with the default device `@a`, a device `@b`, and a function.
Report reportOfFunction(const std::string &function) {
  return reportOf(R"(#a = #hal.device.affinity<@a>
#b = #hal.device.affinity<@b, [0, 3]>
module attributes {stream.affinity.default = #a} {
  util.global private @a = #hal.device.target<"local"> : !hal.device
  util.global private @b = #hal.device.target<"vulkan"> : !hal.device
)" + function + "\n}\n");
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

} // namespace
} // namespace passlens::devices
