#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList codegenPhase() { return {}; }

} // namespace passlens
