// The tables of a `.lens` file, and its description of the run.
#pragma once

#include "core/trace/Database.h"
#include "core/trace/Trace.h"

namespace passlens {

/// Makes an empty database a trace without steps.
llvm::Error createSchema(Database &database, const TraceInfo &info);
/// Refuses a database that is not a trace, or is of a later format.
llvm::Error checkFormat(Database &database);

/// Without the notes.
llvm::Expected<TraceInfo> readInfo(Database &database);
llvm::Error writeInfo(Database &database, const TraceInfo &info);

} // namespace passlens
