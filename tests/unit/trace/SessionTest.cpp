#include "core/sources/Session.h"
#include "tests/unit/trace/Scratch.h"

#include <thread>

namespace passlens {
namespace {

struct SessionTest : ScratchTest {
  SourceOptions run(const std::string &pipeline) const {
    return {.path = write("m.mlir", R"(
              func.func @steady() { return }
              func.func @victim(%x: i32) -> i32 {
                %dead = arith.addi %x, %x : i32
                return %x : i32
              })"),
            .pipeline = pipeline,
            .passPlugins = {TEST_PLUGIN}};
  }
};

TEST_F(SessionTest, RunsOnlyWhatIsAskedFor) {
  Session session(run("cse,cse,cse"));
  SessionView opened = session.wait();
  EXPECT_EQ(opened.state, SessionState::Paused);
  EXPECT_EQ(opened.trace->info->plan.size(), 4U);

  session.runTo(2);
  EXPECT_EQ(session.wait().trace->steps.size(), 3U);
  EXPECT_EQ(opened.trace->steps.size(), 1U);

  session.runToEnd();
  EXPECT_EQ(session.wait().state, SessionState::Finished);
}

TEST_F(SessionTest, AnUnchangedFunctionIsShared) {
  Session session(run("cse"));
  session.runToEnd();
  auto trace = session.wait().trace;
  auto before = must(trace->steps.at(0)->snapshot()), after = must(trace->steps.at(1)->snapshot());
  ASSERT_EQ(after->units()[1]->symbol, "steady");
  EXPECT_EQ(before->units()[1], after->units()[1]);
  EXPECT_NE(before->units()[2]->hash, after->units()[2]->hash);
}

TEST_F(SessionTest, CancelEndsAHungPassAndKeepsTheSteps) {
  Session session(run("cse,func.func(test-hang)"));
  // The second round goes through the replay.
  for (int round = 0; round < 2; ++round) {
    session.runToEnd();
    while (session.view().trace->steps.size() < 2)
      std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    session.cancel();
    SessionView view = session.wait();
    ASSERT_EQ(view.state, SessionState::Paused) << view.error;
    ASSERT_EQ(view.trace->steps.size(), 2U);
    EXPECT_TRUE(view.trace->steps[1]->changed);
  }
}

TEST_F(SessionTest, ASavedTraceOutlivesItsSessionAndItsModule) {
  SourceOptions options = run("cse,func.func(test-crash)");
  std::shared_ptr<const TraceView> live;
  {
    Session session(options);
    session.runToEnd();
    live = session.wait().trace;
    EXPECT_TRUE(llvm::errorToBool(session.save(options.path)));
    must(session.save(folder.file("t.lens")));
  }
  std::remove(options.path.c_str());
  auto saved = Session({.path = folder.file("t.lens")}).wait().trace;
  ASSERT_EQ(saved->steps.size(), 3U);
  EXPECT_EQ(saved->failure()->status, StepStatus::Crashed);
  EXPECT_EQ(saved->failure()->failedOn, "victim");
  EXPECT_EQ(must(saved->steps[2]->text(Literals::Full)),
            must(live->steps[1]->text(Literals::Full)));
}

} // namespace
} // namespace passlens
