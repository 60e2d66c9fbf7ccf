#pragma once

#include "core/diff/Matching.h"

namespace passlens::history {

/// What an op's origin rests on, from the weakest to the strongest.
enum class Clue : uint8_t { None, User, Operand, Replacement, Namesake, Alignment, Location, Kept };

/// Both by op of the later document.
struct Origins {
  std::vector<ir::OpId> ops;
  std::vector<Clue> clues;
};

/// Settles the origins that are unknown or rest on little, from the ops and symbols around each.
void settleBySurroundings(const ir::Document &before, const ir::Document &after,
                          const diff::Matching &matching, Origins &origins);

} // namespace passlens::history
