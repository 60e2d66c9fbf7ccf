#include "views/share/Notebook.h"

#include "core/sources/SourceFiles.h"
#include "core/trace/TraceFile.h"

namespace passlens::views {

namespace {

/// As placeNotes(), but a note whose pass has yet to run waits on that step.
std::vector<Note> placeInRun(const SessionView &run, llvm::ArrayRef<Note> notes) {
  std::vector<Note> placed = placeNotes(run.trace->steps, notes);
  if (run.state != SessionState::Paused && run.state != SessionState::Running)
    return placed;
  for (Note &note : placed) {
    if (!note.isAdrift)
      continue;
    size_t step = llvm::expectedToOptional(run.trace->findPlanned(note.pass)).value_or(0);
    if (step >= run.trace->steps.size()) {
      note.step = step;
      note.isAdrift = false;
    }
  }
  llvm::sort(placed, comesBefore);
  return placed;
}

} // namespace

Notebook::Notebook(Host &host) : host(host), queue(host.wake()) {
  const SourceOptions &source = host.model().stepping;
  if (source.fork || !source.command.empty())
    return;
  const TraceView &trace = *host.model().session.trace;
  for (const Note &note : trace.info->notes)
    written[note.id] = note;
  if (isPlainTraceFile(source.path)) {
    homePath = source.path;
    stepsAtHome = trace.steps.size();
  }
}

void Notebook::update() {
  queue.deliver();
  if (!written.empty() && !queue.busy() && host.session()->view().trace != placedIn)
    place();
}

void Notebook::place() {
  SessionView run = host.session()->view();
  placedIn = run.trace;
  auto notes = llvm::to_vector(llvm::make_second_range(written));
  queue.add([this, run, notes = std::move(notes), editsThen = edits](const std::stop_token &) {
    return [this, editsThen, result = placeInRun(run, notes)]() mutable {
      if (editsThen == edits)
        placed = std::move(result);
      else
        placedIn.reset();
    };
  });
}

llvm::ArrayRef<Note> Notebook::notes() const {
  const Model &model = host.model();
  return model.historySymbol.empty() ? notesOn(placed, 0, model.stepCount() - 1)
                                     : llvm::ArrayRef<Note>();
}

const Note *Notebook::find(size_t step, std::optional<uint32_t> line) const {
  for (const Note &note : notesOn(notes(), step, step))
    if (note.line == line && !note.isAdrift)
      return &note;
  return nullptr;
}

void Notebook::open(size_t step, std::optional<uint32_t> line,
                    std::function<void(Note, bool)> then) {
  queue.add([this, trace = host.model().session.trace, step, line,
             then = std::move(then)](const std::stop_token &) -> TaskQueue::Completion {
    auto made = makeBookmark(trace->steps, step, line);
    if (!made)
      return [this, error = llvm::toString(made.takeError())] { host.request(Notice{error}); };
    return [this, then, note = std::move(*made)] {
      const Note *old = find(note.step, note.line);
      then(old ? *old : note, !old);
    };
  });
}

void Notebook::write(Note note) {
  llvm::erase_if(placed, [&](const Note &old) { return old.id == note.id; });
  placed.insert(llvm::upper_bound(placed, note, comesBefore), note);
  unsaved.insert(note.id);
  written[note.id] = std::move(note);
  ++edits;
  save();
}

void Notebook::erase(int64_t id) {
  llvm::erase_if(placed, [&](const Note &note) { return note.id == id; });
  written.erase(id);
  erased.push_back(id);
  if (homePath.empty())
    unsaved.erase(id);
  else
    unsaved.insert(id);
  ++edits;
  save();
}

void Notebook::save() {
  if (homePath.empty() || unsaved.empty())
    return;
  std::vector<Note> changed;
  for (int64_t id : unsaved)
    if (auto found = written.find(id);
        found != written.end() && (found->second.step < stepsAtHome || found->second.isAdrift))
      changed.push_back(found->second);
  ++writesUnderWay;
  queue.add([this, path = homePath, changed, gone = erased](const std::stop_token &) {
    return [this, path, changed, gone,
            error = llvm::toString(TraceFile::changeNotes(path, changed, gone))] {
      --writesUnderWay;
      if (path != homePath)
        return;
      if (!error.empty()) {
        homePath.clear();
        return host.showError("The notes are not saved",
                              error +
                                  "\n\nThey are kept here. Save the trace elsewhere with Ctrl+S.");
      }
      for (int64_t id : gone)
        unsaved.erase(id);
      for (const Note &note : changed)
        if (auto found = written.find(note.id); found != written.end() && found->second == note)
          unsaved.erase(note.id);
    };
  });
}

void Notebook::moveHome(const std::string &path) {
  homePath = path;
  stepsAtHome = host.session()->view().trace->steps.size();
  for (auto &[id, note] : written) {
    // One that this run has no place for is saved all the same.
    note.isAdrift = llvm::any_of(
        placed, [&](const Note &shown) { return shown.id == note.id && shown.isAdrift; });
    unsaved.insert(id);
  }
  unsaved.insert(erased.begin(), erased.end());
  save();
}

void Notebook::inherit(const Notebook &earlier, std::optional<size_t> sharedSteps) {
  placedIn.reset();
  if (sharedSteps) {
    for (const Note &note : earlier.placed)
      if (note.step < *sharedSteps && !note.isAdrift)
        written[note.id] = note;
    return;
  }
  // A trace has been read again, with all that was saved in it.
  for (const auto &[id, note] : earlier.written)
    if (homePath != earlier.homePath || homePath.empty() || earlier.unsaved.contains(id))
      written[id] = note;
  erased = earlier.erased;
  for (int64_t id : erased)
    written.erase(id);
  unsaved = earlier.unsaved;
  save();
}

} // namespace passlens::views
