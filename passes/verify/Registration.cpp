#include "passes/Registration.h"

#include "passes/verify/Passes.h"

namespace passlens {
namespace verification {

#define GEN_PASS_REGISTRATION
#include "passes/verify/Passes.h.inc"

} // namespace verification

void registerVerify() { verification::registerVerifyPasses(); }

} // namespace passlens
