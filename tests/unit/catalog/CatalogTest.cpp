#include "core/catalog/Pages.h"
#include "core/catalog/Trials.h"

#include <gmock/gmock.h>

namespace passlens::catalog {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Catalog, HasTheOpsOfEachKindOfDefinition) {
  // From a plain file, an included one, a generated one, and ours.
  for (const char *name : {"scf.for", "spirv.FMul", "linalg.fill", "builtin.module", "!llvm.ptr"}) {
    const IrDoc *doc = findIrDoc(name);
    ASSERT_NE(doc, nullptr) << name;
    EXPECT_EQ(doc->origin, Origin::Upstream);
    EXPECT_NE(summarize(*doc), "");
  }
  ASSERT_NE(findIrDoc("flow.dispatch"), nullptr);
  EXPECT_EQ(findIrDoc("flow.dispatch")->origin, Origin::Passlens);
  EXPECT_EQ(findIrDoc("scf.fo"), nullptr);
}

/// ODS indents its descriptions, which Markdown would take for code.
TEST(Catalog, IndentationIsNotTakenForCode) {
  size_t described = 0, mistaken = 0;
  for (const IrDoc &doc : allIrDocs())
    if (std::vector<Block> page = readProse(doc.description); page.size() > 1) {
      ++described;
      mistaken +=
          page[1].kind == Block::Kind::Code && page[1].text().find("```") != std::string::npos;
    }
  EXPECT_GT(described, 1000U);
  EXPECT_LT(mistaken, described / 100);
}

TEST(Catalog, OnlyTheBuiltinPipelineSaysWhatItUsesAnUpstreamPassFor) {
  const PassDoc *cse = findPassText("cse");
  ASSERT_NE(cse, nullptr);
  EXPECT_THAT(pageOf(*cse, /*inBuiltinPipeline=*/true).front().text(), HasSubstr("Why:"));
  EXPECT_THAT(pageOf(*cse, /*inBuiltinPipeline=*/false).front().text(),
              HasSubstr("sub-expression"));
}

TEST(Catalog, ThePanelSaysWhyBeforeItGoesIntoDetail) {
  std::vector<Block> page =
      pageOf(*findPassText("passlens-emit-loops"), /*inBuiltinPipeline=*/true);
  ASSERT_GE(page.size(), 3U);
  EXPECT_THAT(page[0].text(), testing::StartsWith("Why: "));
  EXPECT_THAT(page[1].text(), testing::StartsWith("Look for: "));
}

TEST(Catalog, AStopRequestEndsAQuestion) {
  std::stop_source stop;
  stop.request_stop();
  EXPECT_EQ(llvm::toString(listPasses({}, stop.get_token()).takeError()), "stopped");
}

TEST(Trials, RareChangesComeFirstAndFailuresLast) {
  using enum Trial::Outcome;
  auto trial = [](const char *argument, Trial::Outcome outcome, uint64_t hash) {
    return Trial{.argument = argument, .outcome = outcome, .resultHash = hash};
  };
  std::vector<std::string> names;
  for (const TrialGroup &group :
       groupTrials({trial("f", Crashed, 0), trial("d", Changed, 1), trial("a", Failed, 0),
                    trial("z", Changed, 2), trial("b", Changed, 1), trial("c", Failed, 0)}))
    names.push_back(llvm::join(llvm::map_range(group, std::mem_fn(&Trial::argument)), "+"));
  EXPECT_THAT(names, ElementsAre("z", "b+d", "a", "c", "f"));
}

} // namespace
} // namespace passlens::catalog
