// Which function calls which, down to executables and their variants.
#pragma once

#include "core/graph/Graph.h"

namespace passlens::graph {

/// Of what the function `root` reaches, or of the whole module if that is kNone.
Graph callGraph(const ir::Document &document, ir::OpId root);

} // namespace passlens::graph
