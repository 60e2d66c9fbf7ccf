#pragma once

#include "core/support/Files.h"

#include <gtest/gtest.h>

#include <fstream>
#include <stdexcept>

namespace passlens {

/// These end the test on an error.
inline void must(llvm::Error error) {
  if (error)
    throw std::runtime_error(llvm::toString(std::move(error)));
}
template <typename Value>
Value must(llvm::Expected<Value> value) {
  must(value.takeError());
  return std::move(*value);
}

/// A test with a folder of its own.
class ScratchTest : public testing::Test {
protected:
  std::string write(llvm::StringRef name, const std::string &content) const {
    std::ofstream(folder.file(name), std::ios::binary) << content;
    return folder.file(name);
  }

  TemporaryFolder folder = must(TemporaryFolder::create());
};

} // namespace passlens
