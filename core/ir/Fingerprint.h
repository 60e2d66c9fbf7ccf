#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/xxhash.h"

#include <cstdint>

namespace passlens::ir {

inline uint64_t hashText(llvm::StringRef text) {
  return text.size() == 1 ? static_cast<unsigned char>(text[0]) + 1 : llvm::xxh3_64bits(text);
}

/// Adds a number to a hash. Order matters. Unlike llvm::hash_combine it is the same in every run.
inline uint64_t mixHash(uint64_t hash, uint64_t number) {
  __uint128_t product =
      static_cast<__uint128_t>(hash ^ 0x9E3779B97F4A7C15) * (number ^ 0xD1B54A32D192ED03);
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

/// A polynomial hash of tokens. Appending one fingerprint to another equals appending its tokens,
/// so an alias hashes as its expansion would, however large that is.
class Fingerprint {
public:
  void append(uint64_t token) {
    sum = fold(static_cast<__uint128_t>(sum) * kBase + token);
    ++length;
  }
  void append(const Fingerprint &tail) {
    sum = value();
    uint64_t power = kBase;
    for (uint64_t bits = tail.length; bits != 0; bits >>= 1) {
      if (bits & 1)
        sum = reduce(static_cast<__uint128_t>(sum) * power);
      power = reduce(static_cast<__uint128_t>(power) * power);
    }
    sum = reduce(static_cast<__uint128_t>(sum) + tail.sum);
    length = (length + tail.length) % (kPrime - 1);
  }
  uint64_t value() const { return reduce(sum); }

private:
  static constexpr uint64_t kPrime = (uint64_t{1} << 61) - 1;
  static constexpr uint64_t kBase = 0x0B5AD4ECEDA1CE2B;

  /// Congruent modulo kPrime. As kBase is below 2^60, a sum stays below 2^63 with one fold a token.
  static uint64_t fold(__uint128_t wide) {
    return (static_cast<uint64_t>(wide) & kPrime) + static_cast<uint64_t>(wide >> 61);
  }
  static uint64_t reduce(__uint128_t wide) {
    uint64_t folded = fold(fold(wide));
    return folded >= kPrime ? folded - kPrime : folded;
  }

  uint64_t sum = 0;
  /// In tokens. It can wrap where the powers of kBase repeat.
  uint64_t length = 0;
};

} // namespace passlens::ir
