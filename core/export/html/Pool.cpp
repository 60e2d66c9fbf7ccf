#include "core/export/html/Pool.h"

#include "core/worker/Json.h"

#include "llvm/Support/Base64.h"
#include "llvm/Support/xxhash.h"

#include <nlohmann/json.hpp>
#include <zlib.h>

namespace passlens::html {
namespace {

/// Deflate looks back 32 KiB, so larger chunks would save little.
constexpr size_t kChunkBytes = 256 << 10;
/// Browsers unpack in the background. What is left plain is on screen as soon as the page loads.
constexpr size_t kPlainBytes = 512 << 10;

/// Browsers have no zstd.
std::string packedElement(llvm::StringRef attributes, llvm::StringRef json) {
  uLongf size = compressBound(json.size());
  std::vector<Bytef> packed(size);
  if (compress2(packed.data(), &size, json.bytes_begin(), json.size(), /*level=*/5) != Z_OK)
    throw std::bad_alloc();
  packed.resize(size);
  return ("<script type=\"application/zlib\" " + attributes + ">" + llvm::encodeBase64(packed) +
          "</script>\n")
      .str();
}

} // namespace

std::string dataElement(llvm::StringRef attributes, llvm::StringRef json) {
  std::string element = ("<script type=\"application/json\" " + attributes + ">").str();
  for (size_t at = 0; at < json.size(); ++at) {
    // Only a `<` could end the element. HTML also forbids U+0080 to U+009F.
    bool isControl = json[at] == '\xC2' && static_cast<uint8_t>(json[at + 1]) < 0xA0;
    if (isControl || json[at] == '<')
      element += "\\u00" + llvm::toHex(json.substr(at += isControl, 1));
    else
      element += json[at];
  }
  return element + "</script>\n";
}

uint32_t Pool::add(const nlohmann::json &value) {
  std::string text = dumpJson(value);
  return append(llvm::xxh3_64bits(text), [&] { return std::move(text); });
}

uint32_t Pool::addMadeFrom(llvm::StringRef source, llvm::function_ref<nlohmann::json()> make) {
  // The complement keeps a source apart from a value that is spelled the same.
  return append(~llvm::xxh3_64bits(source), [&] { return dumpJson(make()); });
}

uint32_t Pool::append(uint64_t key, llvm::function_ref<std::string()> spell) {
  auto [entry, isNew] = numbers.try_emplace(key >> 1, numbers.size());
  if (isNew) {
    chunk += chunk.empty() ? '[' : ',';
    chunk += spell();
    if (chunk.size() >= kChunkBytes)
      closeChunk();
  }
  return entry->second;
}

void Pool::closeChunk() {
  if (packing.valid())
    out << packing.get();
  if (chunk.empty())
    return;
  closedBytes += chunk.size();
  packing = std::async(std::launch::async, closedBytes > kPlainBytes ? packedElement : dataElement,
                       "data-first=\"" + std::to_string(firstInChunk) + "\"",
                       std::exchange(chunk, {}) + "]");
  firstInChunk = numbers.size();
}

void Pool::finish() {
  closeChunk();
  if (packing.valid())
    out << packing.get();
}

} // namespace passlens::html
