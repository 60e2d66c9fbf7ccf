// The conditions of branches, in words.
#pragma once

#include "core/ir/SymbolTable.h"

#include <string>

namespace passlens::graph {

/// Whether an op asks what a device is.
bool testsDevice(const ir::Document &document, ir::OpId op);

/// Such as `"vulkan*" or "cuda"`, if the first operand of `branch` is made of device tests alone.
/// Otherwise empty.
std::string describeDeviceCondition(const ir::Document &document, const ir::SymbolTable &symbols,
                                    ir::OpId branch);

/// Whether the first operand of `branch` is the constant true.
bool isAlwaysTaken(const ir::Document &document, ir::OpId branch);

/// What selects each region of a switch: `case 2`, `default`, `"vulkan*"` or `otherwise`.
std::vector<std::string> describeCases(const ir::Document &document, ir::OpId op);

/// What selects a successor of a switch: the `2` in `2: ^bb1`, say. Empty if it is not printed so.
std::string describeCase(const ir::Document &document, const ir::Ref &successor);

} // namespace passlens::graph
