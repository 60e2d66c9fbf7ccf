#include "core/debug/Breakpoints.h"
#include "core/debug/PipelineDraft.h"
#include "core/worker/PipelineText.h"
#include "tests/unit/trace/Scratch.h"

#include <gmock/gmock.h>

#include <thread>

namespace passlens::debug {
namespace {

using testing::HasSubstr;

struct DebugSession : ScratchTest {
  SourceOptions run(const std::string &pipeline) const {
    return {.path = write("m.mlir", R"(
              func.func @steady() { return }
              func.func @victim(%x: i32) -> i32 {
                %dead = arith.addi %x, %x : i32
                %0 = arith.muli %x, %x : i32
                return %0 : i32
              })"),
            .pipeline = pipeline,
            .passPlugins = {TEST_PLUGIN}};
  }

  static SourceOptions forked(SourceOptions options, Fork fork) {
    options.fork = std::make_shared<Fork>(std::move(fork));
    return options;
  }

  static SessionView finish(Session &session) {
    session.runToEnd();
    return session.wait();
  }
};

TEST_F(DebugSession, PausesAtABreakpointAndGoesOnFromIt) {
  Session session(run("symbol-dce,cse,canonicalize,func.func(test-crash)"));
  Outcome first = must(runUntil(session, Breakpoint{Trigger::OpVanishes, "arith.addi"}, 0));
  ASSERT_TRUE(first.hit);
  EXPECT_EQ(first.hit->step, 2U);
  SessionView paused = session.wait();
  EXPECT_EQ(paused.state, SessionState::Paused);
  EXPECT_EQ(paused.trace->steps.size(), 3U);

  Outcome second = must(runUntil(session, Breakpoint{Trigger::Pass, "cse"}, 3));
  ASSERT_TRUE(second.hit);
  EXPECT_EQ(second.hit->step, 4U);
  EXPECT_FALSE(second.hit->breakpoint);
}

TEST_F(DebugSession, StopEndsWhatAPassStartedAndSaysWhereItWas) {
  std::string file = folder.file("child");
  Session session(run("cse,func.func(test-trip{op=arith.muli how=spawn file=" + file + "})"));
  session.runToEnd();
  pid_t child = 0;
  while (!(std::ifstream(file) >> child)) {
    ASSERT_LT(session.view().state, SessionState::Paused);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  session.cancel();
  SessionView view = session.wait();
  EXPECT_EQ(view.state, SessionState::Paused);
  EXPECT_EQ(view.trace->steps.size(), 2U);
  ASSERT_TRUE(view.stopped);
  EXPECT_EQ(view.stopped->step, 2U);
  EXPECT_EQ(view.stopped->info.pass.argument, "test-trip");

  auto isRunning = [&] {
    std::string number, name, state;
    return std::ifstream("/proc/" + std::to_string(child) + "/stat") >> number >> name >> state &&
           state != "Z";
  };
  for (int tries = 0; tries < 1000 && isRunning(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_FALSE(isRunning());
}

TEST_F(DebugSession, AForkSharesStepsAndPausesAfterItsEdit) {
  SourceOptions options = run("symbol-dce,cse,canonicalize");
  Session original(options);
  SessionView parent = finish(original);
  Fork fork = forkAt(parent, 1);
  fork.ir = "func.func @other() { return }";

  Session session(forked(options, fork));
  SessionView view = session.wait();
  EXPECT_EQ(view.state, SessionState::Paused);
  ASSERT_EQ(view.trace->steps.size(), 3U);
  EXPECT_EQ(view.trace->steps[1], parent.trace->steps[1]);
  EXPECT_TRUE(view.trace->steps[2]->changed);
  session.runTo(3);
  ASSERT_EQ(session.wait().trace->steps.size(), 4U);
  EXPECT_EQ(session.view().trace->steps[3]->pass.argument, "cse");
  EXPECT_EQ(session.view().trace->steps[3]->index, 3U);

  // A change before the edit would lose it.
  EXPECT_EQ(PipelineDraft(*session.view().trace, 0).firstEditable(), 3U);
}

TEST_F(DebugSession, AForkGoesOnAfterAStop) {
  SourceOptions options = run("cse,cse");
  Session original(options);
  Fork fork = forkAt(finish(original), 2);
  fork.passes = must(parsePipeline("symbol-dce,func.func(test-hang)"));
  Session session(forked(options, fork));
  for (int round = 0; round < 2; ++round) {
    session.runToEnd();
    ASSERT_TRUE(session.reach(3));
    session.cancel();
    SessionView view = session.wait();
    ASSERT_EQ(view.state, SessionState::Paused) << view.error;
    EXPECT_EQ(view.trace->steps.size(), 4U);
  }
}

TEST_F(DebugSession, AnEditThatDoesNotParseIsFoundAtItsLine) {
  SourceOptions options = run("cse");
  Session original(options);
  Fork fork = forkAt(original.wait(), 0);
  fork.ir = "func.func @f() {\n  return %missing : i32\n}";
  std::vector<Diagnostic> errors = must(tryFork(forked(options, fork)));
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0].line, 2U);

  fork.passes = must(parsePipeline("no-such-pass"));
  EXPECT_THAT(llvm::toString(tryFork(forked(options, fork)).takeError()),
              HasSubstr("no-such-pass"));
}

TEST_F(DebugSession, ADraftSharesOnlyFinishedStepsThatItLeftAlone) {
  Session session(run("cse,symbol-dce,func.func(test-fail),canonicalize"));
  SessionView early = session.wait(), late = finish(session);
  PipelineDraft draft(*late.trace, 0);
  EXPECT_FALSE(draft.isChanged());

  draft.insert(5, must(parsePipeline("inline")));
  EXPECT_EQ(draft.summarize(), "With inline");
  EXPECT_EQ(draft.fork(early).sharedSteps, 1U);
  EXPECT_EQ(spellPipeline(draft.fork(late).passes),
            "builtin.module(func.func(test-fail),canonicalize,inline)");
  draft.undo();

  draft.toggle(3);
  EXPECT_EQ(draft.summarize(), "Without test-fail");
  EXPECT_EQ(draft.move(2, /*down=*/false), 1U);
  EXPECT_EQ(draft.move(1, /*down=*/false), 1U);
  EXPECT_EQ(draft.fork(late).sharedSteps, 1U);
  EXPECT_EQ(draft.spelling(), "builtin.module(symbol-dce,cse,canonicalize)");
}

} // namespace
} // namespace passlens::debug
