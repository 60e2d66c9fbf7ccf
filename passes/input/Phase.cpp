#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList inputPhase() { return {}; }

} // namespace passlens
