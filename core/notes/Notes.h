// The user's notes and bookmarks, and their places among the steps. Lines count from 0.
#pragma once

#include "core/trace/Trace.h"

#include <nlohmann/json_fwd.hpp>

namespace passlens {

constexpr size_t kMostNoteBytes = 64 << 10;

/// `text` as a note holds it: with plain line ends, and no blank lines around it.
llvm::Expected<std::string> cleanNoteText(std::string text);

/// A new bookmark on a step, or on the innermost op that covers `line`, whose IR it then reads.
llvm::Expected<Note> makeBookmark(StepRange steps, size_t step, std::optional<uint32_t> line);

/// The order of places: by step, the step's own notes first.
bool comesBefore(const Note &a, const Note &b);

/// Sorted by place. A note that was written on another recording moves to where its pass and op
/// are in this one, or else is adrift. None is dropped. Reads IR; `steps` is not empty.
std::vector<Note> placeNotes(StepRange steps, llvm::ArrayRef<Note> notes);

/// Those of the sorted `notes` that are on the steps from `first` to `last`.
llvm::ArrayRef<Note> notesOn(llvm::ArrayRef<Note> notes, size_t first, size_t last);

/// "step 3 (cse), line 12". It tells if the note is adrift.
std::string describePlace(const Note &note);

/// `step`, `pass`, `line` (from 1, or null), `op`, `text` and `adrift`, for each.
nlohmann::json toJson(llvm::ArrayRef<Note> notes);

} // namespace passlens
