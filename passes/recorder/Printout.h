#pragma once

#include "mlir/IR/AsmState.h"

namespace passlens::recorder {

/// A module as `mlir-opt` prints it, and where its ops are in that text. Lines count from 0.
class Printout {
public:
  /// `omitted` says of each op directly in the module whether to leave it out.
  Printout(mlir::Operation *module, const std::vector<bool> &omitted, bool generic,
           mlir::FallbackAsmResourceMap &externalResources);

  llvm::StringRef text() const { return printed; }
  /// Nothing for an op that is not printed, such as an implicit terminator.
  std::optional<uint32_t> lineOf(mlir::Operation *op) const;
  /// The line of the module's closing brace.
  uint32_t closingLine() const;
  uint32_t lineCount() const { return lineStarts.size() - 1; }
  llvm::StringRef lines(uint32_t begin, uint32_t end) const;

  /// Whether it names resources in some other way than `dense_resource<key>`.
  bool hasForeignResources = false;

private:
  bool startsAt(mlir::Operation *op, uint32_t line, unsigned indent) const;
  void correctLines();

  std::string printed;
  /// Ends with the size of the text.
  std::vector<size_t> lineStarts;
  mlir::AsmState::LocationMap positions;
};

} // namespace passlens::recorder
