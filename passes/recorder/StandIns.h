#pragma once

#include "core/worker/EventBuilder.h"
#include "passes/recorder/OpList.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinAttributes.h"

namespace passlens::recorder {

/// Puts short stand-ins in the place of large constants and resources while a module is printed, so
/// that each is turned into text only once. `EventBuilder::standIns` says what they stand for.
class StandIns {
public:
  StandIns(mlir::MLIRContext *context, EventBuilder &builder)
      : context(context), builder(builder) {}

  /// Replaces the large resources. Gives a hash of all resources, which change without any op
  /// doing.
  uint64_t replaceResources();
  void replaceConstants(llvm::ArrayRef<ListedOp> ops);
  /// Undoes both.
  void restore();

private:
  mlir::Attribute standInFor(mlir::DenseIntOrFPElementsAttr constant);
  void replace(mlir::AsmResourceBlob &blob, uint64_t hash);

  mlir::MLIRContext *context;
  EventBuilder &builder;
  llvm::DenseMap<mlir::Attribute, mlir::Attribute> byConstant;
  /// By the shape of an op.
  llvm::DenseMap<uint64_t, bool> hasLargeConstant;
  std::vector<std::pair<mlir::Operation *, mlir::NamedAttribute>> replacedConstants;
  std::vector<std::pair<mlir::AsmResourceBlob *, mlir::AsmResourceBlob>> replacedResources;
};

} // namespace passlens::recorder
