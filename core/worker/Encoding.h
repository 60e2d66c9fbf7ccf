// The binary forms that the worker sends and a trace file stores. See docs/trace-format.md.
#pragma once

#include "core/worker/StepEvent.h"

#include <optional>

namespace passlens {

std::string encodeOpTable(const OpTable &table);
std::optional<OpTable> decodeOpTable(llvm::StringRef bytes, Locations locations = Locations::Read);

/// A step's manifest is its `newUnits`, `units` and `info.merges`.
std::string encodeManifest(const StepEvent &event);
[[nodiscard]] bool decodeManifest(llvm::StringRef bytes, StepEvent &event);

} // namespace passlens
