// The way from a failed step to a small reproducer in a file.
#pragma once

#include "views/Feature.h"

namespace passlens::views {

class Reducing {
public:
  explicit Reducing(Host &host) : host(host) {}

  bool canReduce() const;
  bool canSave() const;
  /// Shrinks the input of the failed step, and opens the result as a run of its own.
  void reduce();
  void save();
  /// Whether this run is a result of reducing, and that is in a file.
  bool isSaved() const;

  void drawBanners(ui::Rect &area, const Context &context) const;
  std::string unsavedWork() const;
  void inherit(const Reducing &earlier);

private:
  struct Result;
  struct Saved {
    std::string title, detail;
    ui::Icon icon;
    ui::Role role;
    size_t step;
  };

  /// The selected step if it failed, and else the first that did. Null if there is none.
  const Step *failure() const;
  void open(std::shared_ptr<Result> result);
  void saveStep(size_t step, const std::string &path);
  void saveResult(const std::string &path);

  Host &host;
  std::shared_ptr<Job> job;
  /// What was last made of this run, and what this run was made from.
  std::shared_ptr<Result> made, shown;
  std::optional<Saved> saved;
};

} // namespace passlens::views
