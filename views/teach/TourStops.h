// The script of the guided tour.
#pragma once

#include "views/Commands.h"

namespace passlens::views {

/// The asset that the tour follows through the built-in pipeline.
constexpr llvm::StringLiteral kTourSample = "samples/matmul.mlir";

struct TourStop {
  llvm::StringRef title;
  /// As `--step` takes it. Empty for the last step.
  llvm::StringRef step;
  /// Shows the panel.
  Command command;
  /// A regular expression for the lines to point at, in the IR or the machine code.
  llvm::StringRef lines;
  /// Markdown: one paragraph.
  llvm::StringRef text;
  /// The name of a `ui::Panel` to outline.
  llvm::StringRef outlined;
};

llvm::ArrayRef<TourStop> tourStops();

} // namespace passlens::views
