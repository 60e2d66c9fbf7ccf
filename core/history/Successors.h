#pragma once

#include "core/history/Lineage.h"

namespace passlens::history {

/// The op of the later step that has the uses of an op that is gone.
struct Successor {
  uint32_t line = 0;
  /// It computes the same, as after CSE. Otherwise the op was folded to one of its inputs, say.
  bool isTwin = false;
};

/// For an op of the earlier step that has no heirs. Nothing if no use of it is left.
llvm::Expected<std::optional<Successor>> findSuccessor(const Hop &hop, uint32_t line);

} // namespace passlens::history
