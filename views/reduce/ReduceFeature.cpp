#include "views/Features.h"

namespace passlens::views {

llvm::ArrayRef<CommandInfo> reduceCommands() { return {}; }

std::unique_ptr<Feature> createReduceFeature(Host &host) { return std::make_unique<Feature>(); }

} // namespace passlens::views
