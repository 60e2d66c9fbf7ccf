#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "core/notes/Notes.h"
#include "core/sources/Source.h"
#include "core/sources/SourceFiles.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

void print(llvm::ArrayRef<Note> notes, llvm::StringRef lead) {
  for (const Note &note : notes) {
    std::string text = (lead + (note.text.empty() ? "bookmark on " : "note on ")).str() +
                       describePlace(note) + (note.op.empty() ? "" : ": " + note.op) + "\n";
    if (!note.text.empty())
      for (llvm::StringRef line : llvm::split(note.text, '\n'))
        text += ("  " + line + "\n").str();
    llvm::outs() << terminalSafe(text);
  }
}

class NoteCommand : public Command {
  void declare(Arguments &arguments) override {
    arguments.addRequired("TRACE", "", path, "A trace, as 'passlens record' writes it");
    arguments.add("TEXT", "", text, "What to note; without it, --step sets a bookmark");
    arguments.add("--step", "N", step, "The step: an index, 'last' or a pass");
    arguments.add("--line", "L", line, "The op on this line of 'show', rather than the step");
    arguments.addFlag("--delete", deletes, "Delete what is noted there");
    arguments.addFlag("--json", json, "Print all the notes as JSON");
    arguments.setFooter("With only TRACE, it lists the notes.");
  }

  llvm::Expected<int> run() override {
    if (!step && (text || line || deletes))
      return makeError("say where with --step N, and --line L for an op");
    if (text && deletes)
      return makeError("--delete takes no text; leave out one of them");
    auto trace = readTrace();
    if (!trace)
      return trace.takeError();
    notes = placeNotes((*trace)->steps, (*trace)->info->notes);
    if (step)
      if (llvm::Error error = change(**trace))
        return error;
    if (json)
      printJson({{"notes", toJson(placeNotes((*trace)->steps, notes))}});
    else if (!step)
      print(notes, "");
    if (!json && !step && notes.empty())
      llvm::errs() << "There are no notes. Add one with --step N TEXT.\n";
    return exitSuccess;
  }

  llvm::Expected<std::shared_ptr<const TraceView>> readTrace() const {
    auto source = readSource(path, /*wantsModule=*/false, {});
    if (!source)
      return source.takeError();
    auto *file = std::get_if<std::shared_ptr<TraceFile>>(&*source);
    if (!file)
      return makeError("notes are kept in a trace, and '{0}' is not one; make one with "
                       "'passlens record'",
                       path);
    if (step && !isPlainTraceFile(path))
      return makeError("'{0}' is packed or piped, and cannot be changed; copy it with "
                       "'passlens record'",
                       path);
    auto trace = (*file)->readTrace();
    if (!trace)
      return trace.takeError();
    return (*trace)->view();
  }

  llvm::Expected<Note> findPlace(const TraceView &trace) const {
    auto index = trace.findStep(*step);
    if (!index)
      return index.takeError();
    uint32_t number = 0;
    if (line && (llvm::StringRef(*line).getAsInteger(10, number) || number == 0))
      return makeError("'{0}' is not a line: they count from 1, as 'passlens show' prints them",
                       *line);
    return makeBookmark(trace.steps, *index, line ? std::optional(number - 1) : std::nullopt);
  }

  llvm::Error change(const TraceView &trace) {
    auto place = findPlace(trace);
    if (!place)
      return place.takeError();
    std::vector<Note> there;
    llvm::copy_if(notes, std::back_inserter(there), [&](const Note &note) {
      return note.step == place->step && note.line == place->line;
    });
    // Notes that have only drifted here are deleted once the step's own are gone.
    if (!deletes || !llvm::all_of(there, std::mem_fn(&Note::isAdrift)))
      llvm::erase_if(there, std::mem_fn(&Note::isAdrift));
    if (!deletes)
      return add(std::move(*place), there);
    if (there.empty())
      return makeError("nothing is noted on {0}; leave out the flags to list the notes",
                       describePlace(*place));
    return commit({}, there, "Deleted the ");
  }

  /// A note takes the place of a bookmark, but never of another note.
  llvm::Error add(Note note, std::vector<Note> there) {
    if (llvm::Error error = cleanNoteText(text.value_or("")).moveInto(note.text))
      return error;
    if (llvm::any_of(there,
                     [&](const Note &old) { return old.text == note.text || note.text.empty(); }))
      return commit(there, {}, "Kept the ");
    llvm::erase_if(there, [](const Note &old) { return !old.text.empty(); });
    return commit(note, there, "Added a ");
  }

  llvm::Error commit(llvm::ArrayRef<Note> written, llvm::ArrayRef<Note> erased,
                     llvm::StringRef report) {
    auto ids = llvm::map_to_vector(erased, std::mem_fn(&Note::id));
    if (llvm::Error error = TraceFile::changeNotes(path, written, ids))
      return error;
    llvm::append_range(ids, llvm::map_range(written, std::mem_fn(&Note::id)));
    llvm::erase_if(notes, [&](const Note &note) { return llvm::is_contained(ids, note.id); });
    llvm::append_range(notes, written);
    if (!json)
      print(written.empty() ? erased : written, report);
    return llvm::Error::success();
  }

  std::string path;
  std::optional<std::string> text, step, line;
  bool deletes = false, json = false;
  std::vector<Note> notes;
};

} // namespace

std::unique_ptr<Command> makeNoteCommand() { return std::make_unique<NoteCommand>(); }

} // namespace passlens
