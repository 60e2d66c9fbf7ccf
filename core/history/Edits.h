#pragma once

#include "core/history/Excerpt.h"
#include "core/history/StepLinks.h"

namespace passlens::history {

/// What a step did to the op at `line`, which recorded `links` say that it kept.
Edit findEdit(const Excerpt &before, const Excerpt &after, llvm::ArrayRef<Link> links,
              uint32_t line);

} // namespace passlens::history
