// Tells the IR under a header from what other programs printed around and into it.
#pragma once

#include "core/sources/log/Outline.h"

#include "llvm/ADT/SmallVector.h"

namespace passlens::logs {

/// A top-level op with the definitions that belong to it. The three parts are adjacent.
struct ModuleText {
  /// Aliases.
  llvm::StringRef above;
  PrintedOp op;
  /// More aliases, and resources.
  llvm::StringRef below;

  llvm::StringRef whole() const { return {above.begin(), size_t(below.end() - above.begin())}; }
};

struct Dump : ModuleText {
  /// Of the whole IR.
  size_t lines = 0;
  /// MLIR leaves two after a top-level dump, and one after a nested one.
  unsigned blankLinesAfter = 0;
  /// Nothing follows it in the log, so it may have lost blank lines.
  bool endsText = false;
  /// The op does not end.
  bool isCut = false;
  /// What is not IR: before it, in it, after it.
  llvm::StringRef lead;
  llvm::SmallVector<llvm::StringRef, 0> strayLines;
  llvm::StringRef tail;

  bool hasOp() const { return !op.text.empty(); }
};

/// Reads the first op in clean text.
Dump readDump(llvm::StringRef text);

/// The name that a line such as `#map = ...` defines, or nothing.
llvm::StringRef definedAlias(llvm::StringRef line);

/// Whether a line without indentation can be the first of an op that a pass ran on.
bool startsDump(llvm::StringRef line);

/// Gives the IR of `dump` without its stray lines. A cut is marked, and open regions are closed.
void repair(const Dump &dump, llvm::function_ref<void(llvm::StringRef)> write);

/// Whether its stray lines are the ends of lines that a terminal or a mail program has broken.
bool seemsWrapped(const Dump &dump);

/// The length of the start of `text` that is the end of a dump whose beginning is lost, or 0.
size_t lengthOfDumpEnd(llvm::StringRef text);

} // namespace passlens::logs
