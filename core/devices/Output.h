// A device report for terminals and scripts. Lines count from 1.
#pragma once

#include "core/devices/Lookup.h"
#include "core/devices/Outcome.h"

#include "llvm/Support/raw_ostream.h"

#include <nlohmann/json_fwd.hpp>

namespace passlens::devices {

/// Safe for a terminal.
void print(const Report &report, llvm::raw_ostream &out);
nlohmann::json toJson(const Report &report);

void print(llvm::ArrayRef<Link> chain, llvm::raw_ostream &out);
nlohmann::json toJson(llvm::ArrayRef<Link> chain);

void print(const Outcome &outcome, llvm::raw_ostream &out);
nlohmann::json toJson(const Outcome &outcome);

} // namespace passlens::devices
