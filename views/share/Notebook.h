// The notes of one run, and the trace file that they are kept in.
#pragma once

#include "core/notes/Notes.h"
#include "views/Feature.h"

#include <set>

namespace passlens::views {

/// Used on the UI thread. It reads IR and writes the file in the background, in the order asked.
class Notebook {
public:
  explicit Notebook(Host &host);
  /// Before each frame.
  void update();

  /// Sorted by place. Empty while the steps on show are one symbol's, with other lines.
  llvm::ArrayRef<Note> notes() const;
  /// The first that is on just this op or step, or null.
  const Note *find(size_t step, std::optional<uint32_t> line) const;
  /// Calls `then` with the note there, or else with a new bookmark that has not been added.
  void open(size_t step, std::optional<uint32_t> line, std::function<void(Note, bool isNew)> then);
  /// Adds it, or replaces the one with its id.
  void write(Note note);
  void erase(int64_t id);

  /// The trace that each change is written to. Empty if there is none yet.
  const std::string &home() const { return homePath; }
  size_t unsavedCount() const { return unsaved.size(); }
  bool isSaving() const { return writesUnderWay > 0; }
  void moveHome(const std::string &path);
  void inherit(const Notebook &earlier, std::optional<size_t> sharedSteps);

private:
  void place();
  void save();

  Host &host;
  /// By id, as they were written or read; `placed` has them where they are in this run.
  std::map<int64_t, Note> written;
  std::vector<Note> placed;
  std::shared_ptr<const TraceView> placedIn;
  /// The ids whose change the file does not have.
  std::set<int64_t> unsaved;
  std::vector<int64_t> erased;
  std::string homePath;
  /// A note on a step that ran after the trace was saved has no place in it.
  size_t stepsAtHome = 0;
  size_t edits = 0, writesUnderWay = 0;
  TaskQueue queue;
};

} // namespace passlens::views
