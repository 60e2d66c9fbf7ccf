// What upstream's conversions to SPIR-V lack, or do differently from what our kernels need.
#pragma once

#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"

namespace passlens::codegen {

/// A memref in device memory becomes its address, one in workgroup memory a pointer to an array,
/// and bf16 its bits.
void addKernelTypeConversions(mlir::SPIRVTypeConverter &converter);

void populateKernelToSpirvPatterns(const mlir::SPIRVTypeConverter &converter,
                                   mlir::RewritePatternSet &patterns);

} // namespace passlens::codegen
