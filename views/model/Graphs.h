// The graph that the window shows, computed off the UI thread.
#pragma once

#include "core/graph/Drawing.h"
#include "core/trace/Trace.h"
#include "views/ui/Theme.h"

namespace passlens::views {

struct RunOutcome;

struct GraphChoice {
  graph::Kind kind = graph::Kind::ControlFlow;
  /// The function. Empty, or one that the step lacks, means the one that is most worth drawing.
  std::string symbol;
  /// See graph::ControlFlowOptions.
  std::set<std::string> toggled;
  /// Counts the requests for a fresh layout.
  size_t tidyings = 0;
};

struct FunctionGraph {
  /// Of the function that is drawn. Empty for a call graph, or if there is no function.
  std::string symbol;
  graph::Kind kind = graph::Kind::ControlFlow;
  size_t tidyings = 0;
  std::vector<graph::Drawable> functions;
  graph::Graph graph;
  /// By index of the graph's devices.
  std::vector<ui::Role> deviceColors;
  /// The step that printed the text.
  std::shared_ptr<const Step> printer;
  uint32_t maxColumns = 0;

  bool showsSameAs(const FunctionGraph &other) const {
    return kind == other.kind && symbol == other.symbol && tidyings == other.tidyings;
  }
};

struct GraphRequest {
  GraphChoice choice;
  std::shared_ptr<const Step> printer;
  /// The step that printed the text before, if the selected step changed it.
  std::shared_ptr<const Step> before;
  /// These may be null: the picture to stay like, and the run whose path to mark.
  std::shared_ptr<const FunctionGraph> earlier;
  std::shared_ptr<const RunOutcome> run;
};

/// Graphs are laid out for the code font at scale 1.
constexpr graph::Metrics kGraphMetrics{.characterWidth = 8, .lineHeight = 19, .padding = 10};

llvm::Expected<FunctionGraph> drawGraph(const ir::Document &document, const GraphRequest &request);

} // namespace passlens::views
