// What several commands print. All of it is safe for a terminal.
#pragma once

#include "core/trace/Trace.h"

#include <nlohmann/json_fwd.hpp>

namespace passlens {

/// "step 3 (cse)"
std::string nameStep(const Step &step);

/// What the step printed, its diagnostics and how it failed, under its name. Nothing for a quiet
/// one.
void printMessages(const Step &step, llvm::raw_ostream &out);

/// What the source leaves unknown. A note that several steps share is printed once.
void printNotes(StepRange steps, llvm::raw_ostream &out);

/// These two are about standard output.
bool wantsColour();
void printJson(const nlohmann::json &json);

} // namespace passlens
