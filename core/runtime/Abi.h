// What the compiler and the runner agree on, beyond include/passlens/CustomCall.h.
#pragma once

#include "core/runtime/include/passlens/CustomCall.h"

#include <cstdint>

namespace passlens::runtime {

/// Changes whenever an older program could not run correctly.
inline constexpr int abiVersion = 1;

/// A program exports the symbols that start with this, and no others.
inline constexpr const char *exportPrefix = "passlens";

/// A NUL-terminated JSON object:
///
///     {"abi": 1, "triple": "...", "cpu": "...", "features": "...", "initializer": SYMBOL,
///      "functions": [{"name": "f", "arguments": [TYPE...], "results": [TYPE...], "entry":
///      SYMBOL}]}
///
/// There may be no initializer. A function that cannot be called has only a name and an "obstacle".
inline constexpr const char *manifestSymbol = "passlensManifest";

/// `arguments` points at each value in turn. A tensor is a buffer, which the callee then owns, and
/// one index for each dynamic extent. A memref is MLIR's descriptor. Results are flattened in the
/// same way, and go to runtimeGetResultStorage().
using EntryPoint = void (*)(PasslensContext *context, void *const *arguments);

/// Does part `group` of `groupCount`. Each scalar sits in the low bytes of its slot.
using Kernel = void (*)(void *const *bindings, const uint64_t *scalars, int64_t group,
                        int64_t groupCount);

/// Kernels may rely on this alignment of every buffer.
inline constexpr int bufferAlignment = 64;

/// What a check asks of each element.
enum class Expectation : int32_t { Equal, Close, NonZero, Zero };

} // namespace passlens::runtime
