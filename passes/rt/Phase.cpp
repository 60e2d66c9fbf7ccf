#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList hostPhase() { return {}; }

} // namespace passlens
