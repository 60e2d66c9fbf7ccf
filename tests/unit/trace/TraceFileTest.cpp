#include "core/trace/TraceFile.h"
#include "core/export/JsonExport.h"
#include "core/export/MlirExport.h"
#include "core/sources/Session.h"
#include "core/trace/Reading.h"
#include "core/worker/ScannedText.h"
#include "tests/unit/trace/Scratch.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <random>

namespace passlens {
namespace {

llvm::Expected<nlohmann::json> exportAll(const TraceView &trace) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (llvm::Error error = exportJson(trace, trace.steps, out))
    return error;
  return nlohmann::json::parse(text);
}

struct TraceFileTest : ScratchTest {
  static SessionView open(const std::string &path) { return Session({.path = path}).wait(); }

  /// Never record it again: it stands for the traces that users have saved.
  const std::string versionOne = must(readFile(FIXTURES "/version-1.lens"));
};

TEST_F(TraceFileTest, VersionOneSaysWhatItAlwaysDid) {
  auto trace = open(write("t.lens", versionOne)).trace;
  auto expected = nlohmann::json::parse(must(readFile(FIXTURES "/version-1.json")));
  // Later releases may add keys.
  for (const auto &change : nlohmann::json::diff(expected, must(exportAll(*trace))))
    EXPECT_EQ(change["op"], "add") << change;

  auto opsOfVictim = [&](size_t step) {
    auto snapshot = must(trace->steps.at(step)->snapshot());
    auto isVictim = [](const Snapshot::UnitPtr &unit) { return unit->symbol == "victim"; };
    return must(snapshot->ops(**llvm::find_if(snapshot->units(), isVictim)));
  };
  OpTable lowered = opsOfVictim(3);
  OpRecord product = lowered.ops.at(2);
  EXPECT_EQ(product.line, 2U);
  EXPECT_EQ(product.origin, opsOfVictim(2).ops.at(1).id);
  EXPECT_EQ(lowered.locations[product.location].full,
            R"(callsite("model.mlir":2:8 at "model.mlir":6:8))");
  EXPECT_EQ(trace->steps[1]->merges.size(), 1U);
  EXPECT_EQ(must(diffSteps(*trace->steps[2], *trace->steps[3])).counts().removed, 1U);
}

TEST_F(TraceFileTest, DamageIsNamedOrHarmless) {
  nlohmann::json whole = must(exportAll(*open(write("t.lens", versionOne)).trace));
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test must repeat.
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string bytes = versionOne;
    size_t at = TraceFile::magic.size() + random() % (bytes.size() - TraceFile::magic.size());
    if (round % 10)
      bytes[at] = static_cast<char>(~bytes[at]);
    else
      bytes.resize(at);
    SessionView view = open(write("t.lens", bytes));
    std::string error = view.error;
    if (error.empty()) {
      auto read = exportAll(*view.trace);
      if (read) {
        EXPECT_TRUE(*read == whole) << "at " << at;
        continue;
      }
      error = llvm::toString(read.takeError());
    }
    EXPECT_THAT(error, testing::HasSubstr("t.lens")) << "at " << at;
    ++refused;
  }
  EXPECT_GT(refused, 0);
}

TEST_F(TraceFileTest, AStepCostsOnlyWhatItChanges) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test must repeat.
  std::string text;
  for (int line = 0; line < 10'000; ++line)
    text += std::to_string(random()) + "\n";

  auto file = must(TraceFile::create({.plan = {{.name = "input"}}}));
  EventBuilder builder;
  std::vector<std::string> texts;
  // More than one chain of packs holds.
  for (int step = 0; step < 100; ++step) {
    texts.push_back(text.insert(random() % text.size(), "edit"));
    StepEvent event;
    event.units = {builder.addUnit(scanText(text, {}, builder).store(UnitKind::Op, builder))};
    builder.moveNewsTo(event);
    must(file->append(event));
  }
  must(file->saveAs(folder.file("t.lens"), {}));
  EXPECT_LT(std::filesystem::file_size(folder.file("t.lens")), text.size() * texts.size() / 10);

  auto trace = open(folder.file("t.lens")).trace;
  for (size_t step = texts.size(); step--;)
    ASSERT_TRUE(must(trace->steps.at(step)->text(Literals::Full)) == texts[step]) << step;
}

TEST_F(TraceFileTest, ASmallFileCannotStandForEndlessText) {
  auto reopened = [&](size_t repeats, auto tamper) {
    auto file = must(TraceFile::create({.plan = {{.name = "input"}}}));
    EventBuilder builder;
    std::string text = std::string(1 << 20, 'a') + " \"0x" + std::string(4096, '0') + "\"\n";
    Unit unit = scanText(text, {}, builder).store(UnitKind::Op, builder);
    tamper(unit);
    StepEvent event;
    event.units.assign(repeats, builder.addUnit(std::move(unit)));
    builder.moveNewsTo(event);
    must(file->append(event));
    must(file->saveAs(folder.file("t.lens"), {}));
    return open(folder.file("t.lens"));
  };
  auto honest = [](Unit &) {};
  EXPECT_EQ(reopened(2, honest).error, "");
  EXPECT_THAT(reopened(5000, honest).error, testing::HasSubstr("over the limit of 4 GiB"));

  auto understate = [](Unit &unit) {
    unit.byteCount -= std::exchange(unit.literals.at(0).size, 0);
  };
  auto text = reopened(2, understate).trace->steps.at(0)->text(Literals::Full);
  EXPECT_THAT(llvm::toString(text.takeError()), testing::HasSubstr("damaged"));

  auto hideLines = [](Unit &unit) { unit.lineCount = 0; };
  auto snapshot = must(reopened(1, hideLines).trace->steps.at(0)->snapshot());
  EXPECT_THAT(llvm::toString(snapshot->text(*snapshot->units()[0], Literals::Folded).takeError()),
              testing::HasSubstr("damaged"));
  EXPECT_EQ(snapshot->unitAt(7), 0U);
}

TEST(Export, APassNameCannotLeaveTheFolder) {
  Step step(std::make_shared<PassInfo>(PassInfo{.name = "../a::b c/$(d)"}));
  step.index = 7;
  EXPECT_EQ(exportName(step), "007-___a__b_c___d_.mlir");
}

} // namespace
} // namespace passlens
