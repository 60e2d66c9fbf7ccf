// Notes, bookmarks and exports in the window.
#pragma once

#include "core/export/Extract.h"
#include "views/share/Notebook.h"

namespace passlens::views {

class ShareFeature : public Feature {
public:
  explicit ShareFeature(Host &host) : host(host), notebook(host) {}

  /// The steps on show from `first` to `last`, with their notes.
  Extract extract(size_t first, size_t last) const;

  void update() override { notebook.update(); }
  std::optional<bool> enabled(Command command) const override;
  bool execute(Command command) override;
  std::unique_ptr<PanelView> createPanel(Command command) override;
  void markStep(size_t step, std::vector<Mark> &marks) override;
  std::string explainStep(size_t step) override;
  void markLine(size_t step, uint32_t line, std::vector<Mark> &marks) override;
  std::string unsavedWork() const override;
  bool survivesRestart() const override { return true; }
  void traceSaved(const std::string &path) override { notebook.moveHome(path); }
  void inherit(const Feature &earlier, bool isFork) override;

private:
  /// The two steps that the diff shows.
  std::pair<size_t, size_t> comparedSteps() const;
  void copyDiff();
  void toggleBookmark(std::optional<uint32_t> line);
  void edit(size_t step, std::optional<uint32_t> line);
  Mark markFor(const Note &note);
  void goToNote(bool forwards);

  Host &host;
  Notebook notebook;
  /// The note that was last gone to, since several can share a place.
  int64_t visited = 0;
};

} // namespace passlens::views
