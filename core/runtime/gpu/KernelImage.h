#pragma once

#include "core/runtime/GpuKernel.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstring>
#include <string>

namespace passlens::runtime::gpu {

/// The parts of a kernel, where they lie in the program.
struct KernelImage {
  explicit KernelImage(const void *symbol) {
    std::memcpy(&header, symbol, sizeof header);
    code = {static_cast<const char *>(symbol) + sizeof header, header.codeBytes};
    constants = {code.bytes_end(), header.constantBytes};
    messages = {code.end() + header.constantBytes, header.messageBytes};
  }

  /// What a status other than 0 means.
  std::string message(uint32_t status) const {
    llvm::StringRef rest = messages;
    for (uint32_t number = 1; number < status && !rest.empty(); ++number)
      rest = rest.split('\0').second;
    return rest.empty() ? "a kernel failed with the unknown status " + std::to_string(status)
                        : rest.split('\0').first.str();
  }

  GpuKernelHeader header{};
  llvm::StringRef code;
  llvm::ArrayRef<uint8_t> constants;
  llvm::StringRef messages;
};

} // namespace passlens::runtime::gpu
