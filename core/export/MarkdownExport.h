// Diffs for a bug report, in the Markdown that GitHub and GitLab read.
#pragma once

#include "core/export/Extract.h"

namespace passlens {

/// A section for each step that changed the IR, reported something or has notes.
llvm::Error exportMarkdown(const Extract &extract, llvm::raw_ostream &out);

struct Snippet {
  std::string markdown;
  /// Of the diff. The text says so too.
  size_t linesLeftOut = 0;
};

/// One section with the diff of any two steps, short enough for an issue on GitHub.
llvm::Expected<Snippet> markdownOfDiff(const Step &before, const Step &after,
                                       llvm::ArrayRef<Note> notes);

} // namespace passlens
