// Questions that only MLIR can answer. `passlens-opt --inspect=TASK [WORD...]` reads a module from
// stdin if the task needs one, and answers on stdout with one JSON object a line. If it cannot, it
// says why on stderr and exits with a status other than 0.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace passlens::inspection {

constexpr llvm::StringLiteral flag = "--inspect=";

/// Each registered pass: {argument, summary, anchor, isPipeline, isPlugin, options}.
constexpr llvm::StringLiteral passesTask = "passes";
/// First {text, count}, then for each pass {argument, pipeline, outcome, detail, text}. The words
/// are the passes to try; without any, all are tried.
constexpr llvm::StringLiteral tryTask = "try";
/// Each function and GPU kernel: {name, language, isKernel, text}. A word is a pipeline to run
/// first.
constexpr llvm::StringLiteral codeTask = "code";
/// One {text}: the module in generic form. It need not verify.
constexpr llvm::StringLiteral genericTask = "generic";

} // namespace passlens::inspection
