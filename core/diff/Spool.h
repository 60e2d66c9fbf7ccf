#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <future>
#include <string>

namespace passlens::diff {

/// Collects text, and has another thread write it while more is collected.
class Spool {
public:
  explicit Spool(llvm::raw_ostream &out) : out(out) {}
  ~Spool() {
    wait();
    out.write(filling.data(), size);
  }

  /// Gives room for `bytes` more, of which `keep` says how many were used.
  char *room(size_t bytes) {
    if (size + bytes > filling.size()) [[unlikely]]
      makeRoom(bytes);
    return filling.data() + size;
  }
  void keep(const char *end) { size = end - filling.data(); }
  Spool &operator<<(llvm::StringRef text) {
    keep(llvm::copy(text, room(text.size())));
    return *this;
  }

private:
  static constexpr size_t kBatch = 512 << 10;

  void wait() {
    if (writer.valid())
      writer.get();
  }
  void makeRoom(size_t bytes) {
    if (size >= kBatch / 2) {
      wait();
      std::swap(filling, writing);
      writer =
          std::async([this, full = std::exchange(size, 0)] { out.write(writing.data(), full); });
    }
    filling.resize(std::max(size + bytes, std::min(kBatch, 4 * filling.size())));
  }

  llvm::raw_ostream &out;
  std::string filling, writing;
  size_t size = 0;
  std::future<void> writer;
};

} // namespace passlens::diff
