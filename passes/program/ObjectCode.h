#pragma once

#include "passes/program/Partition.h"

#include "llvm/Support/raw_ostream.h"

namespace passlens::program {

struct Target {
  std::string triple, cpu, features;
};

/// Translates one part to LLVM IR, and writes its object file. Parts may be compiled in parallel.
mlir::LogicalResult compile(Part &part, const llvm::StringMap<Definition> &definitions,
                            const Target &target, llvm::raw_pwrite_stream &object);

} // namespace passlens::program
