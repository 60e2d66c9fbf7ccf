#include "core/catalog/Trials.h"

#include "core/catalog/Inspector.h"
#include "core/worker/Inspection.h"

#include "llvm/Support/xxhash.h"

#include <nlohmann/json.hpp>

namespace passlens::catalog {
namespace {

/// By `Trial::Outcome`.
constexpr std::array<llvm::StringRef, 5> outcomeNames{"changed", "failed", "crashed", "hung",
                                                      "unchanged"};

ir::DocumentPtr takeDocument(nlohmann::json &answer) {
  return ir::Document::read(std::move(answer["text"].get_ref<std::string &>()));
}

} // namespace

llvm::Error tryPasses(const Step &step, llvm::ArrayRef<std::string> arguments,
                      const SourceOptions &flags, llvm::function_ref<void(TrialResult)> onResult,
                      const std::stop_token &stop) {
  // The step's own text may come from another version's printer.
  ir::DocumentPtr before;
  size_t count = 0;
  auto onAnswer = [&](nlohmann::json &answer) {
    if (!before) {
      before = takeDocument(answer);
      count = answer["count"];
      return;
    }
    auto outcome = static_cast<Trial::Outcome>(
        llvm::find(outcomeNames, answer["outcome"].get<std::string>()) - outcomeNames.begin());
    TrialResult result{{answer["argument"], answer["pipeline"], outcome, answer["detail"]}};
    result.count = count;
    if (outcome == Trial::Outcome::Changed) {
      diff::Diff change(before, takeDocument(answer));
      if (change.empty()) {
        result.trial.outcome = Trial::Outcome::Unchanged;
      } else {
        result.trial.detail = change.summary();
        result.trial.resultHash = llvm::xxh3_64bits(change.document(diff::Side::After).text());
        result.diff = std::move(change);
      }
    }
    onResult(std::move(result));
  };
  return inspect({inspection::tryTask, arguments, &step}, flags, onAnswer, stop);
}

std::vector<TrialGroup> groupTrials(std::vector<Trial> trials) {
  std::ranges::sort(trials, {}, &Trial::argument);
  std::vector<TrialGroup> groups;
  std::map<uint64_t, size_t> groupOfResult;
  for (Trial &trial : trials) {
    size_t index = groups.size();
    if (trial.outcome == Trial::Outcome::Changed)
      index = groupOfResult.try_emplace(trial.resultHash, index).first->second;
    groups.resize(std::max(groups.size(), index + 1));
    groups[index].push_back(std::move(trial));
  }
  std::ranges::sort(groups, {}, [](const TrialGroup &group) {
    return std::tuple(group.front().outcome, group.size(), llvm::StringRef(group.front().argument));
  });
  return groups;
}

llvm::StringRef toString(Trial::Outcome outcome) {
  return outcomeNames[static_cast<size_t>(outcome)];
}

} // namespace passlens::catalog
