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
  /// `report` has its devices. It and `overrides` must outlive this.
  Placer(const ir::Document &document, llvm::ArrayRef<ir::OpId> hostOps, const Report &report,
         const Overrides &overrides);

  /// Without its function. Absent for an op that does no work on a device.
  std::optional<Placement> place(ir::OpId op) const;
  /// As `Report::values`.
  std::vector<uint32_t> placeValues() const;

  struct Home {
    /// Empty if there is none, or several.
    std::string device;
    /// The op that made the data, or kNone.
    ir::OpId maker = ir::kNone;
  };
  /// Of the first operand from `first` on that holds data on a device.
  Home homeOfOperand(ir::OpId op, size_t first = 0) const;
  /// The device of the nearest op around it that states one, or empty.
  std::string surroundingsOf(ir::OpId op) const;

private:
  enum class Role : uint8_t {
    None,
    Stated,   ///< By its own text, by the op around it, or by a device that it is given.
    Consumer, ///< Follows its operands.
    Floating, ///< Follows its operands if they have a place, and else its users.
    Command,  ///< Follows its buffers, and has no default.
    Global,   ///< Lives where it is read or, if it never is, where it is written.
  };

  void followHandles(llvm::ArrayRef<ir::OpId> hostOps);
  void classify(ir::OpId op);
  bool seedIfStated(ir::OpId op);
  void seedArguments(ir::OpId function);
  void followUsers(llvm::ArrayRef<ir::OpId> hostOps);
  /// Returns whether it placed any.
  bool placeGlobals(llvm::ArrayRef<ir::OpId> hostOps);
  void findHomes(llvm::ArrayRef<ir::OpId> hostOps);
  bool floats(ir::OpId op) const;
  const llvm::SmallBitVector &devicesOf(ir::OpId op) const;
  void seed(ValueFlow::Point point, const llvm::SmallBitVector &devices, Reason reason);
  llvm::SmallBitVector setOf(const DeviceNames &names) const;
  std::string list(const llvm::SmallBitVector &devices, llvm::StringRef conjunction) const;
  std::string onlyDevice(const llvm::SmallBitVector &devices) const;

  // In Reasons.cpp.
  /// What the rules give an op, whatever it states.
  struct Derivation {
    llvm::SmallBitVector devices;
    std::vector<Reason> reasons;
  };
  Derivation derive(ir::OpId op) const;
  Derivation deriveFromOperands(ir::OpId op) const;
  Derivation deriveFromUsers(ir::OpId op) const;
  std::vector<Reason> explainStatement(ir::OpId op) const;
  std::vector<Reason> recordedReasons(ir::OpId op) const;
  uint32_t lineOfRecorded(ir::OpId op, llvm::StringRef reason) const;
  /// Fills in the reasons, and compares what the IR prints with what the rules give.
  void explain(ir::OpId op, Placement &placement) const;

  const ir::Document &document;
  const Report &report;
  const Overrides &overrides;
  ValueFlow flow;
  llvm::StringMap<unsigned> indices;
  llvm::SmallBitVector defaultDevice;
  /// Which devices a `!hal.device` value can be; where data is made; and where it is used.
  Spread handles;
  Spread producers;
  Spread users;
  /// Where each value lies once every op has its device.
  Spread homes;
  std::vector<Role> roles;
  /// By op: the nearest op around it, or itself, that states a device.
  std::vector<ir::OpId> scopes;
  /// By seed.
  llvm::DenseMap<ValueFlow::Point, Reason> causes;
};

} // namespace passlens::devices
