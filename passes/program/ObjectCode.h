#pragma once

#include "passes/program/Partition.h"

#include "llvm/Support/raw_ostream.h"

namespace passlens::program {

struct Target {
  std::string triple, cpu, features;
};

/// Assembly is for reading, and has zeros in the place of large data.
enum class Form { Object, Assembly };

/// Translates one part to LLVM IR, and writes its code. Parts may be compiled in parallel.
mlir::LogicalResult compile(Part &part, const llvm::StringMap<Definition> &definitions,
                            const Target &target, llvm::raw_pwrite_stream &out,
                            Form form = Form::Object);

} // namespace passlens::program
