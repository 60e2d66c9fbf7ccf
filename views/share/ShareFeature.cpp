#include "views/share/ShareFeature.h"

#include "core/export/MarkdownExport.h"
#include "core/sources/Fork.h"
#include "core/sources/SourceFiles.h"
#include "views/Features.h"
#include "views/Format.h"
#include "views/share/ExportDialog.h"
#include "views/share/NoteDialog.h"
#include "views/share/NotesView.h"
#include "views/share/ShareCommands.h"

namespace passlens::views {

using ui::Icon;

llvm::ArrayRef<CommandInfo> shareCommands() {
  static const auto kCommands = std::to_array<CommandInfo>({
      {kExportSteps, "File", true, "Export Steps…", Icon::Share, "Ctrl+Shift+E", "",
       "Write steps as a web page, MLIR files, a patch, Markdown or JSON"},
      {kCopyDiff, "Edit", true, "Copy Diff as Markdown", Icon::Copy, "Ctrl+Shift+C", "",
       "For a bug report"},
      {kBookmark, "Edit", true, "Bookmark", Icon::Bookmark, "K", "",
       "Set or clear a bookmark on the selected op, or else on the step"},
      {kBookmarkStep, "Edit", false, "Bookmark the Step", Icon::None, "Ctrl+K", "", ""},
      {kWriteNote, "Edit", false, "Write a Note…", Icon::Note, "Shift+K", "",
       "On the selected op, or on the step"},
      {kNextNote, "Go", true, "Next Note", Icon::Down, "J", "", "Go to the next note or bookmark"},
      {kPreviousNote, "Go", false, "Previous Note", Icon::Up, "Shift+J", "",
       "Go to the previous note or bookmark"},
      {kShowNotes, "View", false, "Notes", Icon::Bookmark, "9", "", "Your notes and bookmarks",
       Dock::Bottom},
  });
  return kCommands;
}

std::unique_ptr<Feature> createShareFeature(Host &host) {
  return std::make_unique<ShareFeature>(host);
}

Extract ShareFeature::extract(size_t first, size_t last) const {
  const Model &model = host.model();
  return {model.session.trace, first, last, notebook.notes(), filesRead(model.stepping)};
}

std::pair<size_t, size_t> ShareFeature::comparedSteps() const {
  size_t step = host.selection().step, other = host.selection().pinnedStep.value_or(step);
  if (other == step)
    return {step - (step > 0), step};
  return std::minmax(step, other);
}

std::optional<bool> ShareFeature::enabled(Command command) const {
  if (command == kBookmark || command == kBookmarkStep || command == kWriteNote)
    return host.model().historySymbol.empty();
  if (command == kNextNote || command == kPreviousNote)
    return !notebook.notes().empty();
  if (command == kCopyDiff)
    return comparedSteps().second > 0;
  return std::nullopt;
}

bool ShareFeature::execute(Command command) {
  const Selection &selection = host.selection();
  if (command == kExportSteps)
    host.showDialog(std::make_unique<ExportDialog>(host, *this));
  else if (command == kCopyDiff)
    copyDiff();
  else if (command == kBookmark || command == kBookmarkStep)
    toggleBookmark(command == kBookmark ? selection.cursor : std::nullopt);
  else if (command == kWriteNote)
    edit(selection.step, selection.cursor);
  else if (command == kNextNote || command == kPreviousNote)
    goToNote(command == kNextNote);
  else
    return false;
  return true;
}

void ShareFeature::copyDiff() {
  auto [first, last] = comparedSteps();
  host.startJob(
      "Copying the diff", [this, part = extract(first, last)](Job &job) -> TaskQueue::Completion {
        auto snippet = markdownOfDiff(*part.steps().front(), *part.steps().back(), part.notes);
        if (!snippet)
          return [this, error = llvm::toString(snippet.takeError())] {
            host.showError("Cannot copy the diff", error);
          };
        if (job.isCancelled())
          return {};
        return [this, copied = std::move(*snippet)] {
          host.request(CopyText{copied.markdown});
          host.request(Notice{
              !copied.linesLeftOut
                  ? "Copied the diff as Markdown"
                  : "Copied the start of the diff: " + formatCount(copied.linesLeftOut, "line") +
                        " would not fit an issue. Export Steps writes all of it."});
        };
      });
}

void ShareFeature::toggleBookmark(std::optional<uint32_t> line) {
  notebook.open(host.selection().step, line, [this](Note note, bool isNew) {
    // One key must not wipe out what the user has written.
    if (!note.text.empty())
      return host.showDialog(std::make_unique<NoteDialog>(notebook, std::move(note), isNew));
    host.request(
        Notice{(isNew ? "Bookmarked " : "Cleared the bookmark on ") + describePlace(note)});
    if (isNew)
      notebook.write(std::move(note));
    else
      notebook.erase(note.id);
  });
}

void ShareFeature::edit(size_t step, std::optional<uint32_t> line) {
  notebook.open(step, line, [this](Note note, bool isNew) {
    host.showDialog(std::make_unique<NoteDialog>(notebook, std::move(note), isNew));
  });
}

void ShareFeature::goToNote(bool forwards) {
  llvm::ArrayRef<Note> notes = notebook.notes();
  const Selection &selection = host.selection();
  Note here{.step = selection.step, .line = selection.cursor};
  const Note *last = std::ranges::find(notes, visited, &Note::id);
  bool staysAtLast =
      last != notes.end() && last->step == here.step && (!last->line || last->line == here.line);
  size_t next = (staysAtLast ? last : llvm::lower_bound(notes, here, comesBefore)) - notes.begin();
  if (!forwards)
    next += notes.size() - 1;
  else if (next < notes.size() &&
           (staysAtLast || (notes[next].step == here.step && notes[next].line == here.line)))
    ++next;
  next %= notes.size();
  visited = notes[next].id;
  host.request(requestToShow(notes[next]));
  host.request(
      Notice{llvm::formatv("{0} of {1}: {2}", next + 1, notes.size(), headline(notes[next]))});
}

std::unique_ptr<PanelView> ShareFeature::createPanel(Command command) {
  return command == kShowNotes ? std::make_unique<NotesView>(host, notebook) : nullptr;
}

Mark ShareFeature::markFor(const Note &note) {
  return {iconOf(note), kNoteRole, note.text.empty() ? "Bookmark" : shownText(note), [this, note] {
            host.showDialog(std::make_unique<NoteDialog>(notebook, note, /*isNew=*/false));
          }};
}

void ShareFeature::markStep(size_t step, std::vector<Mark> &marks) {
  llvm::ArrayRef<Note> notes = notesOn(notebook.notes(), step, step);
  if (notes.size() == 1 && !notes.front().line)
    marks.push_back(markFor(notes.front()));
  else if (!notes.empty())
    marks.push_back({llvm::all_of(notes, [](const Note &note) { return note.text.empty(); })
                         ? Icon::BookmarkOutline
                         : Icon::NoteOutline,
                     kNoteRole, formatCount(notes.size(), "note") + " in this step",
                     [this, first = notes.front()] {
                       host.request(requestToShow(first));
                       host.request(kShowNotes);
                     }});
}

std::string ShareFeature::explainStep(size_t step) {
  constexpr size_t kMostListed = 5;
  return llvm::join(
      llvm::map_range(notesOn(notebook.notes(), step, step).take_front(kMostListed), headline),
      "\n");
}

void ShareFeature::markLine(size_t step, uint32_t line, std::vector<Mark> &marks) {
  const Model &model = host.model();
  if (step >= model.steps().size() || !model.historySymbol.empty())
    return;
  // The steps that change nothing show the same text, and so each other's notes.
  for (const Note &note : notebook.notes())
    if (note.line == line && model.stepShowing(note.step, step) == step)
      return marks.push_back(markFor(note));
  marks.push_back(
      {Icon::NoteOutline, kNoteRole, "Write a note on this op",
       [this, step, line] { edit(host.model().stepShowing(step, host.selection().step), line); },
       /*onlyWhileHovered=*/true});
}

std::string ShareFeature::unsavedWork() const {
  return notebook.unsavedCount() ? formatCount(notebook.unsavedCount(), "note") : "";
}

void ShareFeature::inherit(const Feature &earlier, bool isFork) {
  const auto &fork = host.model().stepping.fork;
  size_t sharedSteps = fork ? fork->sharedSteps : 0;
  notebook.inherit(static_cast<const ShareFeature &>(earlier).notebook,
                   isFork ? std::optional(sharedSteps) : std::nullopt);
}

} // namespace passlens::views
