#ifndef PASSLENS_FLOW
#define PASSLENS_FLOW

include "passes/flow/DispatchOps.td"
include "passes/flow/TensorOps.td"

#endif
