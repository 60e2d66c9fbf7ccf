#include "views/model/RunState.h"

#include <cmath>

namespace passlens::views {

RunOutcome::RunOutcome(runtime::RunReport finished) : report(std::move(finished)) {
  for (const runtime::Tensor &tensor : report.results) {
    Range &range = ranges.emplace_back();
    runtime::TensorView view = tensor.view();
    for (size_t index = 0, size = view.size(); index < size; ++index) {
      double value = view.number(index);
      if (!std::isfinite(value)) {
        ++range.notFinite;
        continue;
      }
      range.least = range.finite ? std::min(range.least, value) : value;
      range.most = range.finite ? std::max(range.most, value) : value;
      ++range.finite;
    }
  }
}

llvm::StringRef RunState::activity() const {
  return stage == RunStage::FinishingPipeline ? "Finishing the pipeline…"
         : stage == RunStage::Compiling       ? "Generating machine code…"
                                              : "Running the program…";
}

} // namespace passlens::views
