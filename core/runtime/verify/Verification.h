// What `passlens verify` is asked, and what it finds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace passlens::runtime {

struct VerifyOptions {
  bool enabled = false;
  /// If either is given, they replace the tolerance that is worked out for each element.
  std::optional<double> atol, rtol;
  /// A NaN or infinity on which the device and the reference agree is no fault.
  bool allowNonFinite = false;
  /// The faulty dispatch's tensors go into a new folder in this one, unless it is empty.
  std::string saveIn;
};

/// The first dispatch that went wrong.
struct Fault {
  /// `mismatch`, `nan` or `infinity`.
  std::string kind;
  std::string dispatch;
  /// Among all verified dispatches, from 1.
  uint64_t number = 0;
  std::string device;
  /// Empty and 0 if the op has no location.
  std::string file;
  uint32_t line = 0, column = 0;
  /// That line, if the file can be read.
  std::string source;
  /// The other lines that the dispatch computes.
  std::vector<uint32_t> fusedLines;

  /// Which of the dispatch's results, and its type.
  size_t result = 0;
  std::string type;
  /// The first of the `count` elements that are at fault.
  std::vector<int64_t> element;
  uint64_t count = 0, size = 0;
  std::string actual, expected;
  double tolerance = 0;

  /// The types of the tensors that it read, and its scalars as `f32=1.5`.
  std::vector<std::string> inputs, scalars;
  /// Where the tensors were saved, or else why they were not.
  std::string folder, notSaved;

  /// As "dispatch 3, main_dispatch_2_matmul, makes a NaN".
  std::string headline() const;
  /// The device, the element and its values, a line each.
  std::string details() const;
};

struct Verification {
  /// With the faulty one.
  uint64_t dispatchesVerified = 0;
  std::optional<Fault> fault;

  /// For a person, out of `dispatchesRun` dispatches in all.
  std::string str(uint64_t dispatchesRun) const;
};

} // namespace passlens::runtime
