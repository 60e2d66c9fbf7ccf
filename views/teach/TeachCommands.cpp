#include "views/teach/TeachCommands.h"

#include "views/Features.h"

namespace passlens::views {

using ui::Icon;

llvm::ArrayRef<CommandInfo> teachCommands() {
  static constexpr auto kCommands = std::to_array<CommandInfo>({
      {kShowCode, "View", true, "Machine Code", Icon::Gear, "0", "",
       "The assembly, SPIR-V or PTX that the pipeline ends in", Dock::Main},
      {kShowAssembly, "", false, "Assembly for the CPU", Icon::Gear, "", "",
       "Compile the input for this machine's CPU, with the built-in pipeline"},
      {kShowSpirv, "", false, "SPIR-V for Vulkan", Icon::Gear, "", "",
       "Compile the input for Vulkan, with the built-in pipeline. It needs no GPU."},
      {kShowPtx, "", false, "PTX for CUDA", Icon::Gear, "", "",
       "Compile the input for CUDA, with the built-in pipeline. It needs no GPU."},
      {kTryPasses, "Pipeline", true, "What Would Change This IR?", Icon::Flask, "Y", "",
       "Try every registered pass on this step", Dock::Main},
      {kForkWithPass, "", false, "Fork with This Pass", Icon::Fork, "Shift+Y", "",
       "Run the picked pass after this step, and then the rest of the pipeline"},
      {kTour, "Help", true, "Guided Tour", Icon::Graduate, "Ctrl+Shift+T", "",
       "Follow a matmul down to machine code", std::nullopt, CommandInfo::Offered::OnWelcome},
      {kDescribeOp, "Help", false, "Describe the Op…", Icon::Book, "Q", "",
       "Read about the op under the mouse or at the cursor, or search all ops and passes"},
      {kDescribePass, "Help", false, "Describe the Pass…", Icon::Book, "Shift+F1", "Shift+Q",
       "Read about this step's pass and its options, or search all ops and passes"},
  });
  return kCommands;
}

} // namespace passlens::views
