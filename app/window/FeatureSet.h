// The features of one run, or of the window, and what they have asked of the application.
#pragma once

#include "views/Feature.h"

namespace passlens::window {

class Workspace;

struct ChooseFile {
  std::string title;
  views::FilePurpose purpose;
  std::string suggestedName;
  std::function<void(const std::string &)> onChosen;
};

struct OpenFork {
  SourceOptions source;
  std::string title;
  size_t step;
};

class FeatureSet final : private views::Host {
public:
  using Features = std::vector<std::unique_ptr<views::Feature>>;
  using Wish = std::variant<views::Request, std::unique_ptr<views::Dialog>, ChooseFile, OpenFork>;

  explicit FeatureSet(const std::function<void()> &wake) : waker(wake), ownJobs(wake) {}

  /// `next` may be null.
  void follow(const Workspace *next) { run = next; }
  void create(Features (*make)(views::Host &));
  void update();
  std::vector<Wish> takeWishes() { return std::exchange(wishes, {}); }

  llvm::ArrayRef<views::Feature *> all() const { return listed; }
  views::Jobs &jobs() { return ownJobs; }
  const views::Jobs &jobs() const { return ownJobs; }

private:
  bool hasRun() const override { return run != nullptr; }
  const views::Model &model() const override;
  const views::Selection &selection() const override;
  std::shared_ptr<Session> session() const override;
  const std::function<void()> &wake() const override { return waker; }
  void request(views::Request request) override;
  void showDialog(std::unique_ptr<views::Dialog> dialog) override;
  void showError(std::string title, std::string detail) override;
  void chooseFile(std::string title, views::FilePurpose purpose, std::string suggestedName,
                  std::function<void(const std::string &)> onChosen) override;
  std::shared_ptr<views::Job> startJob(std::string name, views::Job::Work work) override;
  void openFork(SourceOptions forked, std::string title, size_t step) override;

  const std::function<void()> waker;
  const Workspace *run = nullptr;
  Features owned;
  std::vector<views::Feature *> listed;
  /// These two may refer to the features, and so end before them.
  std::vector<Wish> wishes;
  views::Jobs ownJobs;
};

} // namespace passlens::window
