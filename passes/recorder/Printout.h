#pragma once

#include "mlir/IR/AsmState.h"

namespace passlens::recorder {

/// Puts the ops of a module back as they were when it is destroyed, wherever they have been taken.
class BodyOrder {
public:
  explicit BodyOrder(mlir::Operation *module);
  BodyOrder(const BodyOrder &) = delete;
  ~BodyOrder();

private:
  mlir::Block *body;
  llvm::SmallVector<mlir::Operation *> ops;
};

/// A module as `mlir-opt` prints it, and where its ops are in that text. Lines count from 0.
class Printout {
public:
  Printout(mlir::Operation *module, size_t opCount, bool generic = false,
           mlir::FallbackAsmResourceMap *externalResources = nullptr);

  llvm::StringRef text() const { return printed; }
  /// The alias definitions.
  llvm::StringRef definitions() const { return lines(0, moduleLine); }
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
  bool mayHaveDrifted() const;
  void correctLines();

  std::string printed;
  /// Ends with the size of the text.
  std::vector<size_t> lineStarts;
  mlir::AsmState::LocationMap positions;
  uint32_t moduleLine = 0;
};

} // namespace passlens::recorder
