#pragma once

#include "passes/rt/Rt.h"
#include "passes/rt/encoding/Encodings.h"

namespace passlens::rt {

/// The stack memory of one custom call: its `args` array, and a slot for each value. No other call
/// shares it, and it is filled just before the call, so the callee may write to it.
class CallFrame {
public:
  /// `b` must stand at the call, for as long as the frame is used.
  CallFrame(Encoder &encoder, mlir::ImplicitLocOpBuilder &b, CustomCallOp call);

  /// Fills the frame, and gives the `args` array.
  mlir::Value encodeArguments();
  /// After the call, reads its results and gives the frame up.
  llvm::SmallVector<mlir::Value> decodeResults();

private:
  /// Stores `value` in a new slot, and gives the slot.
  mlir::Value spill(mlir::Value value);
  mlir::Value allocate(mlir::Type type);

  Encoder &encoder;
  mlir::ImplicitLocOpBuilder &b;
  CustomCallOp call;
  mlir::ImplicitLocOpBuilder slots;
  mlir::Value one;
  /// The stack pointer to go back to, if the slots are made anew at each call.
  mlir::Value savedStack;
  llvm::SmallVector<std::pair<mlir::Type, mlir::Value>> resultSlots;
};

} // namespace passlens::rt
