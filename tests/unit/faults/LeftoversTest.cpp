#include "core/support/CommandText.h"
#include "core/support/Errors.h"
#include "tests/unit/trace/Scratch.h"

#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <thread>

namespace passlens {
namespace {

using testing::KilledBySignal;

struct LeftoversDeathTest : ScratchTest {
  /// The cleaning up follows the death by a moment.
  bool comesToHold(size_t count) const {
    using std::filesystem::directory_iterator;
    for (int wait = 0; wait < 6000; ++wait) {
      if (std::cmp_equal(std::distance(directory_iterator(folder.file("")), {}), count))
        return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
  }
};

TEST_F(LeftoversDeathTest, HalfAnOutputGoesWithUs) {
  std::string path = write("out", "old");
  auto streamHalf = [](llvm::raw_ostream &out) {
    (out << "half").flush();
    return makeError("{0}", std::raise(SIGKILL));
  };
  auto fillHalf = [](llvm::StringRef temporary) {
    std::ofstream(temporary.str()) << "half";
    return makeError("{0}", std::raise(SIGKILL));
  };
  EXPECT_EXIT(must(writeFile(path, {}, streamHalf)), KilledBySignal(SIGKILL), "");
  EXPECT_EXIT(must(replaceFile(path, {}, fillHalf)), KilledBySignal(SIGKILL), "");
  EXPECT_TRUE(comesToHold(1));
  EXPECT_EQ(must(readFile(path)), "old");
}

TEST_F(LeftoversDeathTest, ATemporaryFolderGoesWithUs) {
  auto fillAndDie = [&] {
    setenv("TMPDIR", folder.file("").c_str(), /*replace=*/1);
    TemporaryFolder inner = must(TemporaryFolder::create());
    if (std::ofstream(inner.file("a $b")) << "text" && comesToHold(1))
      std::raise(SIGKILL);
  };
  EXPECT_EXIT(fillAndDie(), KilledBySignal(SIGKILL), "");
  EXPECT_TRUE(comesToHold(0));
}

using Outputs = ScratchTest;

TEST_F(Outputs, AFileThatAppearsMeanwhileIsNotReplaced) {
  llvm::Error error = replaceFile(folder.file("out"), {}, [&](llvm::StringRef) {
    write("out", "theirs");
    return llvm::Error::success();
  });
  EXPECT_THAT(llvm::toString(std::move(error)), testing::HasSubstr("another process"));
  EXPECT_EQ(must(readFile(folder.file("out"))), "theirs");
}

TEST(CommandText, LeavesOutVariablesButNotOptions) {
  EXPECT_EQ(describeCommand({"env", "key=1", "opt", "--pass=a{top-down=1 b=2}", "x=y.mlir"}),
            "env key=... opt --pass=a{top-down=1 b=2} x=...");
  EXPECT_EQ(describeCommand({"sh", "-c", "cd a; KEY='b c' opt"}), "sh -c cd a; KEY=...");
  EXPECT_EQ(describeCommand({"sh", "-c", "A=1 B=x/y opt m.mlir"}), "sh -c A=... B=... opt m.mlir");
  EXPECT_EQ(describeCommand({"sh", "-c", "env 'A=1 2' opt"}), "sh -c env 'A=...");
  EXPECT_EQ(describeCommand({"env", "A=1 2", "opt"}), "env A=... opt");
  EXPECT_EQ(describeCommand({"docker", "--env=KEY=1", "image"}), "docker --env=KEY=... image");
}

} // namespace
} // namespace passlens
