// What the analyses give the views, and the functions that compute it off the UI thread.
#pragma once

#include "core/devices/Outcome.h"
#include "core/diff/Diff.h"
#include "core/ir/SymbolTable.h"
#include "core/trace/Trace.h"

#include "llvm/ADT/DenseMap.h"

#include <array>

namespace passlens::views {

/// Without the constants, which the analyses never read.
inline uint64_t foldedBytes(const Step &step) {
  constexpr uint64_t kTypicalLineBytes = 100;
  return step.lineCount * kTypicalLineBytes;
}

struct ParsedIr {
  ParsedIr(size_t step, ir::DocumentPtr document);
  /// With its huge constants folded.
  std::string shownLine(uint32_t line) const;

  /// The step that printed this text. Later steps that change nothing share it.
  size_t step;
  ir::DocumentPtr document;
  ir::SymbolTable symbols;

private:
  llvm::DenseMap<uint32_t, std::string> longLines;
};
llvm::Expected<ParsedIr> parseStep(const Step &step);

struct StepDiff {
  /// In `steps`, for a text that is not that of a step of the open source.
  static constexpr size_t kNoStep = -1;

  StepDiff(size_t before, size_t after, diff::Diff diff);
  diff::MarkedLine shownLine(uint32_t row, diff::Side side) const;

  /// By `diff::Side`: the steps that printed the two texts.
  std::array<size_t, 2> steps;
  diff::Diff diff;
  std::string summary;
  std::vector<diff::RowRange> hunks;
  /// By side: the strongest change in each of some equal slices of the rows.
  std::array<std::vector<diff::Change>, 2> overview;

private:
  /// By side, then by row.
  std::array<llvm::DenseMap<uint32_t, diff::MarkedLine>, 2> longLines;
};
llvm::Expected<StepDiff> compareSteps(const Step &before, const Step &after);

constexpr std::array kSides = {diff::Side::Before, diff::Side::After};
constexpr size_t indexOf(diff::Side side) { return static_cast<size_t>(side); }

/// What a step changed about devices and placements, in sentences.
using DeviceChanges = std::vector<std::string>;

/// A public function of the input.
struct EntryPoint {
  struct Argument {
    std::string name, type;
  };
  std::string name;
  std::vector<Argument> arguments;
};
std::vector<EntryPoint> findEntryPoints(const ParsedIr &input);

struct TextMatches {
  struct Line {
    uint32_t line;
    std::string excerpt;
  };
  /// The first of the `total` lines that match.
  std::vector<Line> lines;
  size_t total = 0;
};
TextMatches findText(const ir::Document &document, llvm::StringRef text);

} // namespace passlens::views
