// The table of a trace file that holds the user's notes. A trace without notes need not have it.
#pragma once

#include "core/trace/Database.h"
#include "core/trace/Note.h"

#include <vector>

namespace passlens {

llvm::Expected<std::vector<Note>> readNoteTable(Database &database);

/// Adds or replaces `written` by their ids and removes `erased`, all or nothing. Other notes stay.
llvm::Error changeNoteTable(Database &database, llvm::ArrayRef<Note> written,
                            llvm::ArrayRef<int64_t> erased = {});

} // namespace passlens
