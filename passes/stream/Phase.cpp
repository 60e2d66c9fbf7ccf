#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList streamPhase() { return {}; }

} // namespace passlens
