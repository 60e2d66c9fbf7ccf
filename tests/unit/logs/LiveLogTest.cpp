// Logs that change while they are open.
#include "core/sources/Session.h"
#include "core/sources/input/Input.h"
#include "core/support/Files.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <sys/stat.h>
#include <thread>

namespace passlens {
namespace {

using testing::HasSubstr;

std::string dump(int number, size_t padding = 0) {
  return llvm::formatv("// -----// IR Dump After P (pass-{0}) //----- //\n"
                       "module {{\n  x.op {0} \"{1}\"\n}\n\n\n",
                       number, std::string(padding, 'x'));
}

class LiveLog : public testing::Test {
protected:
  static SessionView await(const Session &session,
                           llvm::function_ref<bool(const SessionView &)> condition) {
    auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition(session.view()) && std::chrono::steady_clock::now() < deadline)
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return session.view();
  }

  static size_t awaitSteps(const Session &session, size_t count) {
    return await(session,
                 [&](const SessionView &view) { return view.trace->steps.size() >= count; })
        .trace->steps.size();
  }

  void writeOldLog(const std::string &text) {
    std::ofstream(path) << text;
    std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) -
                                               std::chrono::hours(1));
  }

  TemporaryFolder folder = llvm::cantFail(TemporaryFolder::create());
  std::string path = folder.file("log");
};

TEST_F(LiveLog, StepsAppearAsAFileGrows) {
  std::string second = dump(2);
  writeOldLog(dump(1) + second.substr(0, 62));
  Session session({.path = path, .isWatched = true});
  EXPECT_THAT(session.wait().trace->steps.back()->notes.front(), HasSubstr("cut off"));

  std::ofstream(path, std::ios::app) << second.substr(62) << dump(3);
  ASSERT_EQ(awaitSteps(session, 4), 4U);
  EXPECT_TRUE(session.view().trace->steps[2]->notes.empty());
}

TEST_F(LiveLog, StepsAppearWhileAPipeIsOpen) {
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  Session session({.path = path, .isWatched = true});
  std::ofstream pipe(path);
  pipe << dump(1) << dump(2) << std::flush;
  ASSERT_EQ(awaitSteps(session, 3), 3U);
  EXPECT_EQ(session.view().state, SessionState::Running);
  pipe << dump(3);
  pipe.close();
  EXPECT_EQ(session.wait().trace->steps.size(), 4U);
}

TEST_F(LiveLog, CancellingEndsACompilerAndKeepsItsSteps) {
  Session session(
      {.command = {"sh", "-c", "printf %s \"$0\" >&2; sleep 600", dump(1)}, .isWatched = true});
  ASSERT_EQ(awaitSteps(session, 2), 2U);
  session.cancel();
  SessionView view = session.wait();
  EXPECT_EQ(view.state, SessionState::Finished);
  EXPECT_THAT(view.trace->steps.back()->notes.back(), HasSubstr("stopped"));
}

TEST_F(LiveLog, TruncationIsAnError) {
  writeOldLog(dump(1, 100'000) + dump(2, 100'000));
  Session session({.path = path, .isWatched = true});
  std::shared_ptr<const Step> last = session.wait().trace->steps.back();
  std::filesystem::resize_file(path, 10);
  EXPECT_THAT(llvm::toString(last->snapshot().takeError()), HasSubstr("was truncated"));
  auto isBroken = [](const SessionView &view) { return view.state == SessionState::Broken; };
  EXPECT_THAT(await(session, isBroken).error, HasSubstr("was truncated"));
}

TEST_F(LiveLog, ReplacementIsAnError) {
  for (bool inPlace : {true, false}) {
    writeOldLog(dump(1) + dump(2));
    std::shared_ptr<const Step> last = Session({.path = path}).wait().trace->steps.back();
    if (!inPlace)
      std::filesystem::remove(path);
    std::ofstream(path) << dump(3) << dump(4) << dump(5);
    EXPECT_THAT(llvm::toString(last->snapshot().takeError()), HasSubstr("was replaced"));
  }
}

TEST_F(LiveLog, ReadingWhatHasBeenCutAwayIsNoCrash) {
  writeOldLog(std::string(100'000, 'x'));
  auto input = llvm::cantFail(logs::Input::open(path, nullptr));
  std::filesystem::resize_file(path, 0);
  EXPECT_EQ(input->text().count('x'), 0U);
  EXPECT_THAT(llvm::toString(input->mapped->check()), HasSubstr("was truncated"));
}

} // namespace
} // namespace passlens
