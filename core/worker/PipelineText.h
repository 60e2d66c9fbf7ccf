// MLIR's textual pipelines, read without knowing any pass.
#pragma once

#include "core/worker/StepInfo.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace passlens {

/// A pass in a textual pipeline. MLIR parses it; we only need to know where it ends.
struct PipelineLeaf {
  std::vector<std::string> nesting;
  /// `name` or `name{options}`
  llvm::StringRef text;

  llvm::StringRef name() const { return text.split('{').first.trim(); }
  llvm::StringRef options() const { return text.split('{').second.rsplit('}').first.trim(); }
};

llvm::Expected<std::vector<PipelineLeaf>> findLeaves(llvm::StringRef pipeline);

/// `a=1 b={c=2 d} e="f g"` is three options.
std::vector<llvm::StringRef> splitOptions(llvm::StringRef options);

/// What is inside the `builtin.module(...)` or `any(...)` around all of `pipeline`, if it has one.
llvm::StringRef withoutAnchor(llvm::StringRef pipeline);

/// The arguments, options and nesting of the passes. The anchor may be left out.
llvm::Expected<std::vector<PassInfo>> parsePipeline(llvm::StringRef pipeline);
/// `builtin.module(cse,func.func(canonicalize))`
std::string spellPipeline(llvm::ArrayRef<PassInfo> passes);

} // namespace passlens
