#include "views/teach/MachineCode.h"

namespace passlens::views {

Loaded<MachineCode::Listings> MachineCode::listings(const Model &model) {
  std::shared_ptr<const Step> step = device.empty() ? model.steps().back() : model.steps().front();
  std::string pipeline = device.empty() ? "" : "passlens-pipeline{devices={*=" + device + "}}";
  return compilations.getStoppable(
      llvm::formatv("{0} {1}", step.get(), device), foldedBytes(*step),
      [step, pipeline, flags = model.stepping](const std::stop_token &stop) {
        return catalog::listMachineCode(*step, pipeline, flags, stop);
      });
}

} // namespace passlens::views
