// The three kinds of graph, as the window and the command line ask for them.
#pragma once

#include "core/devices/Devices.h"
#include "core/graph/ControlFlow.h"
#include "core/graph/PathTaken.h"

namespace passlens::graph {

enum class Kind : uint8_t { ControlFlow, Dataflow, Calls };

struct DrawingOptions : ControlFlowOptions {
  Kind kind = Kind::ControlFlow;
  /// Marks the path that it took through device switches.
  std::optional<Run> run;
};

/// The function most worth drawing in this way, as an index of `functions`, which are not empty.
size_t bestFunction(const ir::Document &document, llvm::ArrayRef<Drawable> functions, Kind kind);

/// Coloured by device, and not yet laid out. For Calls, an `op` of kNone means the whole module.
Graph draw(const ir::Document &document, const devices::Report &report, ir::OpId op,
           const DrawingOptions &options = {});

/// The same for another step, which may lack the symbol: its graph is then empty.
Graph drawIfPresent(const ir::Document &document, llvm::StringRef path,
                    const DrawingOptions &options);

/// Fails for a graph that is too large to lay out and show.
llvm::Error checkSize(const Graph &graph);

} // namespace passlens::graph
