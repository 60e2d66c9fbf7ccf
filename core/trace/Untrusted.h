// Checks on a database that may come from a stranger, or from a recorder that was killed.
#pragma once

#include "core/trace/Database.h"

namespace passlens {

/// To be called before SQLite sees the file at `path`, which errors call `name`.
llvm::Error checkJournal(llvm::StringRef path, llvm::StringRef name);

/// Removes the journal of a writer that was killed before it had put anything there. SQLite removes
/// only one that it has to apply.
void removeIdleJournal(Database &database);

/// Fails if reading a table would compute anything, or could silently miss rows.
llvm::Error checkTables(Database &database);

/// The file that SQLite keeps beside `path`, such as its "-journal".
std::string companionOf(llvm::StringRef path, llvm::StringRef suffix);

} // namespace passlens
