// Lines as tokens that compare equal when they mean the same, however values are numbered.
#pragma once

#include "core/diff/Matching.h"

namespace passlens::diff {

struct LineTokens {
  /// Within the line.
  std::vector<ir::Span> spans;
  std::vector<uint64_t> keys;

  uint64_t hash() const;
};

LineTokens readLineTokens(const ir::Document &document, const Links &links, uint32_t line,
                          bool withLocations);

/// The parts of `line` that `otherLine` lacks, merged where only spaces lie between.
std::vector<ir::Span> changedSpans(llvm::StringRef line, const LineTokens &tokens,
                                   llvm::StringRef otherLine, const LineTokens &otherTokens);

} // namespace passlens::diff
