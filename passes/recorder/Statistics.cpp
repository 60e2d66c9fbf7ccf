#include "passes/recorder/Statistics.h"

#include "mlir/Pass/Pass.h"

#include <mutex>

#if LLVM_ENABLE_STATS
namespace {

constexpr bool libraryCounts = LLVM_FORCE_ENABLE_STATS || LLVM_ENABLE_ABI_BREAKING_CHECKS;

std::mutex countingMutex;
/// The kinds of pass whose counters the constructor below has made.
llvm::DenseSet<mlir::TypeID> countingPasses;

} // namespace

// In a release build of MLIR a counter is an empty object, and its constructor sets nothing. Our
// passes are compiled with real counters, so they need a real constructor. It is hidden, so that
// the library and plugins keep theirs.
__attribute__((visibility("hidden")))
mlir::Pass::Statistic::Statistic(Pass *owner, const char *name, const char *description)
    : llvm::Statistic("", name, description) {
  // Or the first increment would enter it in LLVM's global list, which outlives the pass.
  Initialized = true;
  owner->statistics.push_back(this);
  std::lock_guard lock(countingMutex);
  countingPasses.insert(owner->getTypeID());
}
#endif

namespace passlens::recorder {

std::vector<Statistic> readStatistics(const mlir::Pass &pass) {
  std::vector<Statistic> counters;
#if LLVM_ENABLE_STATS
  std::lock_guard lock(countingMutex);
  if (libraryCounts || countingPasses.contains(pass.getTypeID()))
    for (const mlir::Pass::Statistic *counter : pass.getStatistics())
      counters.push_back({counter->getName(), counter->getDesc(), counter->getValue()});
#endif
  return counters;
}

} // namespace passlens::recorder
