#include "core/support/Errors.h"
#include "core/support/Process.h"
#include "core/support/Text.h"
#include "tests/unit/trace/Scratch.h"

#include <gmock/gmock.h>

#include <filesystem>

namespace passlens {
namespace {

TEST(Text, TerminalSafeKeepsTextAndEscapesControls) {
  EXPECT_EQ(terminalSafe("größe\t→\n"), "größe\t→\n");
  EXPECT_EQ(terminalSafe("\x1B[2J\r\x7F"), "\\1B[2J\\0D\\7F");
  EXPECT_EQ(terminalSafe("\xC2\x9B \x9B \xE2\x86"), "\\C2\\9B \\9B \\E2\\86");
}

TEST(Text, DecodesWhatEditorsSave) {
  EXPECT_EQ(decodeText("\xEF\xBB\xBFx\r\ny\rz\r"), "x\ny\nz\n");
  EXPECT_EQ(decodeText({"\xFF\xFEx\0\r\0\n\0", 8}), "x\n");
  EXPECT_EQ(decodeText({"\xFE\xFF\0x", 4}), "x");
}

TEST(Process, PassesMoreThanAPipeHolds) {
  std::string input(1 << 20, 'x');
  ProcessResult result =
      must(runProcess("sh", {"-c", "cat; echo said >&2; exit 3"}, {.input = input}));
  EXPECT_EQ(result.output, input);
  EXPECT_EQ(result.errors, "said\n");
  EXPECT_EQ(result.status.describe(), "exited with status 3");
}

TEST(Process, NamesAProgramThatCannotStart) {
  EXPECT_THAT(llvm::toString(runProcess("/no/such", {}).takeError()),
              testing::HasSubstr("'/no/such': No such file"));
}

// The grandchild holds the output open, so the call returns only once that has been killed.
TEST(Process, WhatAChildStartsEndsWithIt) {
  EXPECT_EQ(must(runProcess("sh", {"-c", "sleep 1000 & echo done"})).output, "done\n");
}

TEST(Process, AStopRequestKills) {
  std::stop_source stop;
  stop.request_stop();
  EXPECT_EQ(must(runProcess("sleep", {"1000"}, {}, stop.get_token())).status.signal, SIGKILL);
}

using Files = ScratchTest;

TEST_F(Files, AFailedWriteLeavesOnlyTheOldFile) {
  std::string path = write("out", "old");
  llvm::Error error = writeFile(path, {}, [](llvm::raw_ostream &out) {
    out << "half";
    return makeError("gave up");
  });
  EXPECT_EQ(llvm::toString(std::move(error)), "gave up");
  EXPECT_EQ(must(readFile(path)), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.file("")), {}), 1);
}

TEST_F(Files, WritingFollowsALinkAndKeepsAFilePrivate) {
  std::string path = write("out", "old");
  std::filesystem::permissions(path, std::filesystem::perms(0600));
  std::filesystem::create_symlink(path, folder.file("link"));
  must(writeFile(folder.file("link"), {}, [](llvm::raw_ostream &out) {
    out << "new";
    return llvm::Error::success();
  }));
  EXPECT_EQ(must(readFile(path)), "new");
  EXPECT_EQ(std::filesystem::status(path).permissions(), std::filesystem::perms(0600));
}

} // namespace
} // namespace passlens
