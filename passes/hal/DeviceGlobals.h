// Device globals: what they are called, what they may hold, and what can be compiled for them.
#pragma once

#include "passes/hal/HalAttrs.h"
#include "passes/util/Util.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace passlens::hal {

/// The run-time id of the CPU.
inline constexpr llvm::StringLiteral kLocalDeviceId = "local";

/// The name of the global for an unnamed entry of `hal.device.targets`.
std::string numberedDeviceName(uint64_t ordinal);

/// The entries of a `hal.device.targets` array or dictionary, under the names of their globals.
llvm::SmallVector<mlir::NamedAttribute> namedTargets(mlir::Attribute list);

llvm::SmallVector<util::GlobalOp> deviceGlobals(mlir::ModuleOp module);

/// `@a, @b` for messages, or `none`.
std::string listDeviceNames(llvm::ArrayRef<llvm::StringRef> names);

/// The choices of `device` in order, with selects flattened.
llvm::SmallVector<mlir::Attribute> deviceChoices(mlir::Attribute device);

/// The choices of `device` in words, for messages.
std::string describeDevice(mlir::Attribute device);

/// Which of the devices that match `target` is wanted, from 0.
int64_t ordinalOf(DeviceTargetAttr target);

/// The device globals, each after those that it falls back to. A fallback to anything else, or in
/// a cycle, is reported.
mlir::FailureOr<llvm::SmallVector<util::GlobalOp>> orderDeviceGlobals(mlir::ModuleOp module);

/// The device global that `op` is placed on: by `affinity`, or else by the module's default.
/// Null after an error.
mlir::FlatSymbolRefAttr deviceOf(mlir::Operation *op, mlir::Attribute affinity);

/// Adds an initializer that runs before all others, and returns a builder for its body.
mlir::ImplicitLocOpBuilder prependInitializer(mlir::ModuleOp module);

/// On a module: the target of the host's code, if that is not the compiler's own CPU.
inline constexpr llvm::StringLiteral kHostTargetAttrName = "hal.host.target";

/// A CPU of this machine's architecture, with the features that are `present`.
ExecutableTargetAttr cpuTarget(mlir::MLIRContext *context, llvm::StringRef name,
                               const llvm::StringMap<bool> &present);

/// The CPU that the compiler runs on.
ExecutableTargetAttr hostCpuTarget(mlir::MLIRContext *context);

/// One for each of our back ends, with its default settings.
llvm::SmallVector<DeviceTargetAttr> supportedDevices(mlir::MLIRContext *context);

/// Whether the two name the same back end and format, whatever their settings.
bool isSameFormat(ExecutableTargetAttr lhs, ExecutableTargetAttr rhs);

/// The one of `supported` that loads the format of `target`, or null.
DeviceTargetAttr findLoader(llvm::ArrayRef<DeviceTargetAttr> supported,
                            ExecutableTargetAttr target);

} // namespace passlens::hal
