#include "app/window/FeatureSet.h"

#include "app/window/Workspace.h"

namespace passlens::window {

using namespace views;

void FeatureSet::create(Features (*make)(Host &)) {
  owned = make(*this);
  for (const auto &feature : owned)
    listed.push_back(feature.get());
}

void FeatureSet::update() {
  ownJobs.deliver();
  for (Feature *feature : listed)
    feature->update();
}

const Model &FeatureSet::model() const { return run->model; }

const Selection &FeatureSet::selection() const { return run->selection; }

std::shared_ptr<Session> FeatureSet::session() const { return run->session; }

void FeatureSet::request(Request request) { wishes.emplace_back(std::move(request)); }

void FeatureSet::showDialog(std::unique_ptr<Dialog> dialog) {
  wishes.emplace_back(std::move(dialog));
}

void FeatureSet::showError(std::string title, std::string detail) {
  showDialog(std::make_unique<ErrorDialog>(std::move(title), std::move(detail)));
}

void FeatureSet::chooseFile(std::string title, FilePurpose purpose, std::string suggestedName,
                            std::function<void(const std::string &)> onChosen) {
  wishes.emplace_back(
      ChooseFile{std::move(title), purpose, std::move(suggestedName), std::move(onChosen)});
}

std::shared_ptr<Job> FeatureSet::startJob(std::string name, Job::Work work) {
  return ownJobs.start(std::move(name), std::move(work));
}

void FeatureSet::openFork(SourceOptions forked, std::string title, size_t step) {
  wishes.emplace_back(OpenFork{std::move(forked), std::move(title), step});
}

} // namespace passlens::window
