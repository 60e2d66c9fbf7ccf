#pragma once

#include "core/devices/Attributes.h"
#include "core/devices/Spread.h"

#include "llvm/ADT/StringMap.h"

namespace passlens::devices {

/// The ops outside executables and outside the bodies of tensor ops, in text order.
std::vector<ir::OpId> findHostOps(const ir::Document &document);

/// Finds the device of each host op: the one that the IR states, or else the one that follows from
/// the rules of affinity. An op goes where its operands are; one without any goes where its users
/// are; and what is left goes to the default device.
class Placer {
public:
  /// `report` has its devices, and must outlive this.
  Placer(const ir::Document &document, llvm::ArrayRef<ir::OpId> hostOps, const Report &report);

  /// Without its function. Absent for an op that does no work on a device.
  std::optional<Placement> place(ir::OpId op) const;
  /// The device that holds an op's first operand, or empty.
  std::string sourceOf(ir::OpId op) const;
  /// The device of the nearest op around it that states one, or empty.
  std::string surroundingsOf(ir::OpId op) const;

private:
  enum class Role : uint8_t {
    None,
    Stated,   ///< By its own text, by the op around it, or by a device that it is given.
    Consumer, ///< Follows its operands.
    Floating, ///< Follows its operands if they have a place, and else its users.
    Command,  ///< Follows its buffers, and has no default.
  };

  void followHandles(llvm::ArrayRef<ir::OpId> hostOps);
  void classify(ir::OpId op);
  bool seedIfStated(ir::OpId op);
  void seedArguments(ir::OpId function);
  void followUsers(llvm::ArrayRef<ir::OpId> hostOps);
  void seed(ValueFlow::Point point, const llvm::SmallBitVector &devices, Reason reason);
  llvm::SmallBitVector setOf(const DeviceNames &names) const;
  std::string list(const llvm::SmallBitVector &devices, llvm::StringRef conjunction) const;
  std::string onlyDevice(const llvm::SmallBitVector &devices) const;
  std::vector<Reason> explain(ir::OpId op, const Spread::Mark &mark) const;

  const ir::Document &document;
  const Report &report;
  ValueFlow flow;
  llvm::StringMap<unsigned> indices;
  llvm::SmallBitVector defaultDevice;
  /// Which devices a `!hal.device` value can be; where data is made; and where it is used.
  Spread handles;
  Spread producers;
  Spread users;
  std::vector<Role> roles;
  /// By op: the nearest op around it, or itself, that states a device.
  std::vector<ir::OpId> scopes;
  /// By seed.
  llvm::DenseMap<ValueFlow::Point, Reason> causes;
};

} // namespace passlens::devices
