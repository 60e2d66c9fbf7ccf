#pragma once

#include "core/runtime/execution/Context.h"
#include "core/runtime/execution/Program.h"

namespace passlens::runtime {

/// The types of what Call::results() gives. A function without results is taken to answer through
/// its memref arguments.
std::vector<ValueType> answerTypes(const Signature &signature);

/// A function with its arguments in place, which can be called many times.
class Call {
public:
  /// The inputs must suit the function's arguments.
  static llvm::Expected<Call> prepare(PasslensContext &context, const Function &function,
                                      std::vector<Tensor> inputs);

  /// Gives the seconds that it took, or the error with which the program stopped.
  llvm::Expected<double> invoke();
  /// Copies the answers of the last call, which must have succeeded.
  llvm::Expected<std::vector<Tensor>> results() const;
  /// Gives up the results of the last call, which must have succeeded.
  void releaseResults();
  /// The same for its tensors alone.
  void releaseTensors();

private:
  using Slot = PasslensContext::Slot;

  struct Argument {
    /// Null for a scalar.
    BufferRef buffer;
    /// Its first slot.
    size_t slot;
  };

  Call(PasslensContext &context, const Function &function) : context(context), function(function) {}
  llvm::Error addArgument(const ValueType &type, const Tensor &input);
  /// Visits each result's type and first slot.
  void forEachResult(llvm::function_ref<void(const ValueType &, const Slot *)> visit) const;

  PasslensContext &context;
  const Function &function;
  std::vector<Argument> arguments;
  std::vector<Slot> slots;
};

} // namespace passlens::runtime
