// The conditions of branches, in words.
#pragma once

#include "core/ir/SymbolTable.h"

#include <optional>
#include <string>

namespace passlens::graph {

/// Whether an op asks what a device is.
bool testsDevice(const ir::Document &document, ir::OpId op);

/// Such as `"vulkan*" or "cuda"`, if the first operand of `branch` is made of device tests alone.
/// Otherwise empty.
std::string describeDeviceCondition(const ir::Document &document, const ir::SymbolTable &symbols,
                                    ir::OpId branch);

/// The same for the `label` of a switch's case, such as `case 1`, if the switch is on the index of
/// the variant that a device loads. Otherwise `label`.
std::string describeVariantCase(const ir::Document &document, const ir::SymbolTable &symbols,
                                ir::OpId op, llvm::StringRef label);

/// The op that is given the device which a branch or a device switch depends on, or kNone.
ir::OpId deviceTestOf(const ir::Document &document, const ir::SymbolTable &symbols, ir::OpId op);

/// The Choice that such an op makes for a device with an id such as `vulkan`, if the id decides it.
std::optional<uint32_t> choiceFor(const ir::Document &document, const ir::SymbolTable &symbols,
                                  ir::OpId op, llvm::StringRef id);

/// Whether the first operand of `branch` is the constant true.
bool isAlwaysTaken(const ir::Document &document, ir::OpId branch);

/// What selects each region of a switch: `case 2`, `default`, `"vulkan*"` or `otherwise`.
std::vector<std::string> describeCases(const ir::Document &document, ir::OpId op);

/// What selects a successor of a switch: the `2` in `2: ^bb1`, say. Empty if it is not printed so.
std::string describeCase(const ir::Document &document, const ir::Ref &successor);

} // namespace passlens::graph
