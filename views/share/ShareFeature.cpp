#include "views/Features.h"

namespace passlens::views {

llvm::ArrayRef<CommandInfo> shareCommands() { return {}; }

std::unique_ptr<Feature> createShareFeature(Host &host) { return std::make_unique<Feature>(); }

} // namespace passlens::views
