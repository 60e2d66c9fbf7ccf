// Control-flow graphs of printed IR.
#pragma once

#include "core/graph/Graph.h"

#include "llvm/Support/Error.h"

#include <set>

namespace passlens::graph {

struct ControlFlowOptions {
  /// Longer blocks keep their first and last lines.
  uint32_t maxLines = 16;
  uint32_t maxColumns = 88;
  /// The names of the Toggles that the user has flipped.
  std::set<std::string> toggled;
};

/// The graph of a function, or of any op with regions; not yet laid out.
Graph controlFlowGraph(const ir::Document &document, ir::OpId op,
                       const ControlFlowOptions &options = {});

struct Drawable {
  ir::OpId op = ir::kNone;
  /// Its path, which findDrawable accepts.
  std::string symbol;
  /// Blocks, with those of loops and conditionals. 1 is straight-line code.
  uint32_t blockCount = 0;
  bool hasDeviceSwitch = false;
};

/// The functions with a body, the most worth drawing first: device switches, then those that
/// branch.
std::vector<Drawable> drawableSymbols(const ir::Document &document);

/// The innermost op with regions that covers a line.
llvm::Expected<ir::OpId> findRegionOwner(const ir::Document &document, uint32_t line);

/// The function that a user's `main` or `@exe::@main` means. An empty path means the first
/// drawable.
llvm::Expected<ir::OpId> findDrawable(const ir::Document &document, llvm::StringRef path);

} // namespace passlens::graph
