#include "app/window/Window.h"

namespace passlens {

llvm::Error runWindow(const WindowOptions &options) {
  return llvm::createStringError("the window is not built yet");
}

} // namespace passlens
