#include "views/Features.h"

namespace passlens::views {

std::vector<CommandInfo> featureCommands() {
  std::vector<CommandInfo> all;
  for (auto list : {debugCommands, reduceCommands, shareCommands, teachCommands})
    llvm::append_range(all, list());
  return all;
}

std::vector<std::unique_ptr<Feature>> createRunFeatures(Host &host) {
  std::vector<std::unique_ptr<Feature>> all;
  for (auto create :
       {createDebugFeature, createReduceFeature, createShareFeature, createTeachFeature})
    all.push_back(create(host));
  return all;
}

std::vector<std::unique_ptr<Feature>> createWindowFeatures(Host &host) {
  std::vector<std::unique_ptr<Feature>> all;
  all.push_back(createTourFeature(host));
  return all;
}

} // namespace passlens::views
