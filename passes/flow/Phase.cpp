#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList flowPhase() { return {}; }

} // namespace passlens
