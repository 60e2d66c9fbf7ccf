#pragma once

#include "core/sources/log/Header.h"
#include "core/sources/rebuild/Timeline.h"
#include "core/worker/StepInfo.h"

#include "llvm/ADT/StringMap.h"

namespace passlens::logs {

/// Numbers the passes of a log, and the chains of ops that they are nested on.
class PassTable {
public:
  static constexpr uint32_t kInput = 0;
  /// Stands for work that no header names.
  static constexpr uint32_t kUnlogged = 1;

  PassTable();

  uint32_t add(const Header &header);
  /// 0 is the top level.
  uint32_t nest(uint32_t outer, llvm::StringRef opName);
  std::shared_ptr<const PassInfo> describe(Event event) const;

private:
  std::vector<PassInfo> passes;
  llvm::StringMap<uint32_t> numbers;
  std::vector<std::vector<std::string>> nestings{{}};
  llvm::DenseMap<std::pair<uint32_t, llvm::StringRef>, uint32_t> nestingNumbers;
  /// By pass and nesting.
  mutable llvm::DenseMap<std::pair<uint32_t, uint32_t>, std::shared_ptr<PassInfo>> described;
};

} // namespace passlens::logs
