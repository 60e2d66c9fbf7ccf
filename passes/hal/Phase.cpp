#include "passes/pipeline/Pipeline.h"

namespace passlens {

PassList devicesPhase(const PipelineOptions &options) { return {}; }
PassList halPhase() { return {}; }

} // namespace passlens
