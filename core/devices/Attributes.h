// The attributes that describe devices and name them, as IREE and our pipeline print them.
#pragma once

#include "core/devices/Devices.h"
#include "core/ir/OpText.h"

namespace passlens::devices {

using DeviceNames = llvm::SmallVector<llvm::StringRef, 2>;

/// The targets of a device attribute, in the order in which they are tried.
std::vector<Target> readTargets(const ir::Term &term);

/// What a `hal.device.find` or `hal.device.get` looks for.
Target readSearch(const ir::Document &document, ir::OpId op);

/// The targets in our pipeline's message for a missing device: `"cuda" number 1, or else ...`.
std::vector<Target> readWantedTargets(llvm::StringRef words);

/// The devices of the affinity that `lexer` stands before: several for `#hal.device.optimal`, and
/// none if it is no affinity.
DeviceNames readAffinity(const ir::Document &document, const std::optional<ir::Lexer> &lexer);

/// The devices that an op's own text places it on. For a transfer, that is the target.
DeviceNames statedAffinity(const ir::Document &document, ir::OpId op);

/// The devices that `--iree-stream-annotate-affinities` has written on an op.
DeviceNames annotatedAffinity(const ir::Document &document, ir::OpId op);

/// The affinities of a function's arguments and results.
std::vector<Boundary> readBoundaries(const ir::Document &document, ir::OpId function);

} // namespace passlens::devices
