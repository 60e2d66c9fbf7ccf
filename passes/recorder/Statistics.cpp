#include "passes/recorder/Statistics.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"

#include <mutex>

namespace passlens::recorder {
namespace {

constexpr bool libraryCounts = LLVM_FORCE_ENABLE_STATS || LLVM_ENABLE_ABI_BREAKING_CHECKS;

#if LLVM_ENABLE_STATS
std::mutex countingMutex;
/// The kinds of pass whose counters the constructor at the end of this file has made.
llvm::DenseSet<mlir::TypeID> countingPasses;
#endif

std::vector<Statistic> readCounters(const mlir::Pass &pass) {
  std::vector<Statistic> counters;
#if LLVM_ENABLE_STATS
  std::lock_guard lock(countingMutex);
  if (libraryCounts || countingPasses.contains(pass.getTypeID()))
    for (const mlir::Pass::Statistic *counter : pass.getStatistics())
      counters.push_back({counter->getName(), counter->getDesc(), counter->getValue()});
#endif
  return counters;
}

struct StatisticsReport : StatisticsTally {
  ~StatisticsReport() override { print(llvm::errs()); }
};

} // namespace

void StatisticsTally::runAfterPass(mlir::Pass *pass, mlir::Operation *op) {
  if (std::vector<Statistic> values = readCounters(*pass); !values.empty())
    copies[pass] = {pass->getName().str(), pass->getArgument().str(), std::move(values)};
}

void StatisticsTally::runAfterPassFailed(mlir::Pass *pass, mlir::Operation *op) {
  runAfterPass(pass, op);
}

std::vector<Statistic> StatisticsTally::totalsOf(llvm::StringRef argument) const {
  std::vector<Statistic> totals;
  for (const Counters &copy : llvm::make_second_range(copies)) {
    if (copy.argument != argument)
      continue;
    totals.resize(copy.values.size());
    for (auto [counter, total] : llvm::zip_equal(copy.values, totals))
      total = {counter.name, counter.description, total.value + counter.value};
  }
  return totals;
}

void StatisticsTally::print(llvm::raw_ostream &out) const {
  llvm::StringSet<> printed;
  for (const Counters &copy : llvm::make_second_range(copies)) {
    if (!printed.insert(copy.argument).second)
      continue;
    out << copy.name << '\n';
    for (const Statistic &total : totalsOf(copy.argument))
      out << "  (S) " << total.value << ' ' << total.name << " - " << total.description << '\n';
  }
}

void reportStatisticsIfAsked(mlir::PassManager &passes) {
  auto *flag = llvm::cl::getRegisteredOptions().lookup("mlir-pass-statistics");
  if (!libraryCounts && flag && static_cast<llvm::cl::opt<bool> *>(flag)->getValue())
    passes.addInstrumentation(std::make_unique<StatisticsReport>());
}

} // namespace passlens::recorder

#if LLVM_ENABLE_STATS
// In a release build of MLIR a counter is an empty object, and its constructor sets nothing. Our
// passes are compiled with real counters, so they need a real constructor. It is hidden, so that
// the library and plugins keep theirs.
__attribute__((visibility("hidden")))
mlir::Pass::Statistic::Statistic(Pass *owner, const char *name, const char *description)
    : llvm::Statistic("", name, description) {
  // Or the first increment would enter it in LLVM's global list, which outlives the pass.
  Initialized = true;
  owner->statistics.push_back(this);
  std::lock_guard lock(passlens::recorder::countingMutex);
  passlens::recorder::countingPasses.insert(owner->getTypeID());
}
#endif
