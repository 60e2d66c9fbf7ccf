#pragma once

#include "core/diff/Matching.h"

namespace passlens::history {

inline bool isCast(llvm::StringRef name) { return name == "builtin.unrealized_conversion_cast"; }

inline bool hasResults(const ir::Document &document, ir::OpId op) {
  ir::RefId first = document.ops[op].firstRef;
  return first != ir::kNone && document.refs[first].text.begin == document.ops[op].text.begin;
}

/// Of op names, such as `arith.mulf` and `llvm.fmul`.
bool soundAlike(llvm::StringRef a, llvm::StringRef b);

/// By op of `after`: the op of `before` that it is, or that it was most likely made from; or kNone.
/// The matching pairs ops one to one, but most passes expand one op into many.
std::vector<ir::OpId> inferOrigins(const ir::Document &before, const ir::Document &after,
                                   const diff::Matching &matching);

} // namespace passlens::history
