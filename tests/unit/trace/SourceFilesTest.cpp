#include "core/sources/SourceFiles.h"
#include "tests/unit/trace/Scratch.h"

#include <gmock/gmock.h>

namespace passlens {
namespace {

TEST(ExportStem, IsNeverThatOfAHiddenFileOrAFlag) {
  EXPECT_EQ(exportStem({.path = "models/lenet.mlir"}), "lenet");
  EXPECT_EQ(exportStem({.path = "out/dumps/"}), "dumps");
  EXPECT_EQ(exportStem({.path = "."}), "run");
  EXPECT_EQ(exportStem({.path = "-"}), "run");
  EXPECT_EQ(exportStem({.command = {"/opt/bin/iree-compile", "model.mlir"}}), "iree-compile");
}

using SourceFiles = ScratchTest;

// Reading a log starts no worker, and so loads no plugin.
TEST_F(SourceFiles, SavingALogSparesThePlugins) {
  std::string log = write("run.log", "// -----// IR Dump After CSE (cse) //----- //\n"
                                     "module {\n}\n\n");
  std::string plugin = write("plugin.so", "code");
  Session session({.path = log, .passPlugins = {plugin}});
  ASSERT_EQ(session.wait().state, SessionState::Finished);
  EXPECT_THAT(llvm::toString(session.save(plugin)), testing::HasSubstr("is an input"));
  EXPECT_EQ(must(readFile(plugin)), "code");

  must(session.save(folder.file("run.lens")));
  EXPECT_TRUE(isPlainTraceFile(folder.file("run.lens")));
  EXPECT_FALSE(isPlainTraceFile(log));
}

} // namespace
} // namespace passlens
