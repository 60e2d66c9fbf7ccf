// How many printed ops of each dialect there are after each step.
#pragma once

#include "core/trace/Trace.h"

#include "llvm/ADT/DenseMap.h"

#include <map>
#include <stop_token>

namespace passlens::history {

using DialectCounts = std::map<std::string, uint64_t, std::less<>>;

struct Census {
  /// By step.
  std::vector<DialectCounts> counts;
  std::vector<uint64_t> totals;
  /// The one that is ever the largest share of a step comes first.
  std::vector<std::string> dialects;
  /// The step that added most ops, if any did.
  std::optional<size_t> largestGrowth;
};

/// Remembers what it has counted, so that a growing trace costs only its new steps.
class CensusTaker {
public:
  llvm::Expected<Census> take(StepRange steps, const std::stop_token &stop = {});

private:
  llvm::Expected<DialectCounts> count(const Step &step);

  std::vector<std::pair<std::shared_ptr<const Step>, DialectCounts>> counted;
  /// Those of the last step that was counted, by hash.
  llvm::DenseMap<uint64_t, DialectCounts> units;
};

} // namespace passlens::history
