// The features that the window is made with. Each is defined in its own folder.
#pragma once

#include "views/Feature.h"

namespace passlens::views {

llvm::ArrayRef<CommandInfo> debugCommands();
std::unique_ptr<Feature> createDebugFeature(Host &host);

llvm::ArrayRef<CommandInfo> reduceCommands();
std::unique_ptr<Feature> createReduceFeature(Host &host);

llvm::ArrayRef<CommandInfo> shareCommands();
std::unique_ptr<Feature> createShareFeature(Host &host);

llvm::ArrayRef<CommandInfo> teachCommands();
std::unique_ptr<Feature> createTeachFeature(Host &host);
std::unique_ptr<Feature> createTourFeature(Host &host);

std::vector<CommandInfo> featureCommands();
/// Each run has its own, from its first step until it is closed.
std::vector<std::unique_ptr<Feature>> createRunFeatures(Host &host);
/// These live as long as the window, and their host's run is whichever is in front.
std::vector<std::unique_ptr<Feature>> createWindowFeatures(Host &host);

} // namespace passlens::views
