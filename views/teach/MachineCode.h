// The machine code of a run, or of its input for another kind of device.
#pragma once

#include "core/catalog/MachineCode.h"
#include "views/model/Model.h"

namespace passlens::views {

class MachineCode {
public:
  using Listings = std::vector<catalog::Listing>;

  explicit MachineCode(const std::function<void()> &wake) : compilations(wake) {}

  /// Without a `device`, the run must have got to its end.
  Loaded<Listings> listings(const Model &model);

  /// `cpu`, `vulkan` or `cuda`. Empty for the run's own last step.
  std::string device;
  /// A regular expression: the lines to light up.
  std::string pointedLines;
  bool wasAskedFor = false;

private:
  Analysis<Listings> compilations;
};

} // namespace passlens::views
