#pragma once

#include "llvm/ADT/StringRef.h"

#include <CLI/CLI.hpp>

namespace passlens {

/// CLI11's own check lets NaN pass, and its message has 300 digits.
inline CLI::Validator notNegative() {
  auto check = [](const std::string &text) -> std::string {
    double number = 0;
    return !llvm::StringRef(text).getAsDouble(number) && number >= 0
               ? ""
               : "'" + text + "' is not a number of 0 or more";
  };
  return {check, ""};
}

} // namespace passlens
