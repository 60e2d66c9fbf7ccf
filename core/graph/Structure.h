// What ops do to control flow, judged by their names and regions.
#pragma once

#include "core/ir/Document.h"

namespace passlens::graph {

enum class Construct : uint8_t {
  None,  ///< No control flow that is worth drawing, as in `linalg.generic`.
  Scope, ///< Runs its regions in turn, and they hold control flow.
  If,
  Loop,
  While, ///< A region that decides, then a body.
  Switch,
};

/// By op.
std::vector<Construct> findConstructs(const ir::Document &document);

/// Whether an op has a body of code and a name, or stands in a module as an initializer does.
bool isFunction(const ir::Document &document, ir::OpId op);

} // namespace passlens::graph
