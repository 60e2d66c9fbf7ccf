#include "views/Features.h"

namespace passlens::views {

llvm::ArrayRef<CommandInfo> teachCommands() { return {}; }

std::unique_ptr<Feature> createTeachFeature(Host &host) { return std::make_unique<Feature>(); }

} // namespace passlens::views
