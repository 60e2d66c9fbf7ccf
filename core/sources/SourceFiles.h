// The files behind a source, and the names of those that are made from it.
#pragma once

#include "core/sources/Session.h"

namespace passlens {

/// The files that no output may replace: the source or the words of its command, and the plugins.
std::vector<std::string> filesRead(const SourceOptions &source);

/// What the names of exported files start with: that of the source, or of the compiler.
std::string exportStem(const SourceOptions &source);

/// Whether `path` is a trace that is neither packed nor piped, and so can take notes.
bool isPlainTraceFile(llvm::StringRef path);

} // namespace passlens
