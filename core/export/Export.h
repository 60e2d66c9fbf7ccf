// Every export of steps, as the command line and the window ask for it. See docs/exports.md.
#pragma once

#include "core/export/Extract.h"

namespace passlens {

enum class ExportFormat : uint8_t { Module, Modules, Patch, Patches, Json, Markdown, Html };

/// `path` is a folder for Modules and Patches, and else a file or `-`. Module is of the last step.
llvm::Error exportSteps(const Extract &extract, ExportFormat format, llvm::StringRef path);

} // namespace passlens
