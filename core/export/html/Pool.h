#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/raw_ostream.h"

#include <nlohmann/json_fwd.hpp>

#include <future>

namespace passlens::html {

/// The JSON values of a page, numbered from 0. Equal values are stored once. They go out in chunks
/// as they come, and the page unpacks only the chunks that it needs.
class Pool {
public:
  explicit Pool(llvm::raw_ostream &out) : out(out) {}

  uint32_t add(const nlohmann::json &value);
  /// Calls `make` only for a `source` that is new.
  uint32_t addMadeFrom(llvm::StringRef source, llvm::function_ref<nlohmann::json()> make);
  void finish();

private:
  uint32_t append(uint64_t key, llvm::function_ref<std::string()> spell);
  void closeChunk();

  llvm::raw_ostream &out;
  llvm::DenseMap<uint64_t, uint32_t> numbers;
  std::string chunk;
  uint32_t firstInChunk = 0;
  size_t closedBytes = 0;
  std::future<std::string> packing;
};

/// A script element that holds `json` as data, whatever its strings hold.
std::string dataElement(llvm::StringRef attributes, llvm::StringRef json);

} // namespace passlens::html
