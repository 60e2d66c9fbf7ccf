#pragma once

#include "core/runtime/values/Literal.h"

namespace passlens::runtime {

/// Makes a tensor of a type such as `2x2xf32` from its elements.
inline llvm::Expected<Tensor> parse(llvm::StringRef type, llvm::StringRef elements) {
  ValueType shaped = ValueType::parseShaped(type).value();
  return parseElements(elements, shaped.element, shaped.shape);
}

inline Tensor make(llvm::StringRef type, llvm::StringRef elements) {
  return llvm::cantFail(parse(type, elements));
}

/// The tensor as it prints, or the error's message.
inline std::string show(llvm::Expected<Tensor> tensor) {
  return tensor ? tensor->view().str(SIZE_MAX) : toString(tensor.takeError());
}

} // namespace passlens::runtime
