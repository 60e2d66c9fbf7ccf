#include "views/Features.h"

namespace passlens::views {

llvm::ArrayRef<CommandInfo> debugCommands() { return {}; }

std::unique_ptr<Feature> createDebugFeature(Host &host) { return std::make_unique<Feature>(); }

} // namespace passlens::views
