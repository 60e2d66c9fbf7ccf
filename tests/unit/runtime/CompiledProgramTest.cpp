#include "core/runtime/CompiledProgram.h"
#include "tests/unit/runtime/Support.h"

#include <gtest/gtest.h>
#include <thread>

namespace passlens::runtime {
namespace {

constexpr const char *snapshot = R"(
  llvm.func @printI64(i64)
  llvm.func @square(%x: i64) -> i64 {
    llvm.call @printI64(%x) : (i64) -> ()
    %y = llvm.mul %x, %x : i64
    llvm.return %y : i64
  }
  llvm.func @trap() {
    llvm.intr.trap
    llvm.return
  }
  llvm.func @forever() {
    llvm.br ^again
  ^again:
    llvm.br ^again
  })";

class CompiledProgramTest : public testing::Test {
protected:
  std::string errorOf(const RunOptions &options, const std::stop_token &stop = {}) {
    return toString(program.run(options, stop).takeError());
  }

  CompiledProgram program = llvm::cantFail(CompiledProgram::buildSnapshot(snapshot));
};

TEST_F(CompiledProgramTest, ListsItsFunctions) {
  std::vector<Signature> functions = llvm::cantFail(program.signatures());
  ASSERT_EQ(functions.size(), 3U);
  EXPECT_EQ(functions[0].str(), "@square(i64) -> i64");
}

TEST_F(CompiledProgramTest, BringsBackResultsFailuresAndPrintedText) {
  RunReport report =
      llvm::cantFail(program.run({.function = "square", .inputs = {"-7"}, .expected = {"48"}}));
  EXPECT_EQ(show(report.results.at(0)), "i64=49");
  EXPECT_EQ(report.printed, "-7");
  EXPECT_EQ(report.failures.size(), 1U);
}

TEST_F(CompiledProgramTest, SurvivesACrash) {
  EXPECT_TRUE(errorOf({.function = "trap"}).starts_with("the program crashed in @trap"));
}

TEST_F(CompiledProgramTest, CanBeStopped) {
  std::stop_source stop;
  std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    stop.request_stop();
  });
  EXPECT_EQ(errorOf({.function = "forever"}, stop.get_token()), "stopped");
}

} // namespace
} // namespace passlens::runtime
