// The stages of matchOps. All but the last are guesses, which decide how small a diff is. The last
// checks every link against the text, so that no guess can hide a change.
#pragma once

#include "core/diff/Matching.h"
#include "core/diff/Pairing.h"

namespace passlens::diff {

/// Links, from the outside in, what stayed in its region.
class Descent {
public:
  explicit Descent(Pairing &pairing)
      : pairing(pairing), visited(pairing.before.containers.size()) {}

  void alignTopLevel();
  /// Aligns the regions of the linked ops that it has not been into yet.
  void descend();

private:
  void alignSiblings(OpList before, OpList after);
  void linkByBodies(OpList before, OpList after);

  Pairing &pairing;
  std::vector<bool> visited;
};

/// Links the free ops that linked ops use in the same place, and so on up each chain.
void followOperands(Pairing &pairing, llvm::function_ref<bool(ir::OpId, ir::OpId)> fits);

/// Links ops that left their region: those hoisted, sunk, wrapped, inlined or outlined.
void linkMovedContainers(Pairing &pairing);
void linkMoved(Pairing &pairing);

/// Links free ops whose regions hold partners.
void linkContainers(Pairing &pairing);

/// Among ops that look alike, gives each link to the one whose users stayed.
void preferKeptUses(Pairing &pairing);

/// Links ops of one name that have changed.
void linkModified(Pairing &pairing);

/// Links ops that stand where one of another name stood.
void linkReplaced(Pairing &pairing);

/// Links the blocks that hold partners, or that partners branch to.
void linkBlocks(Pairing &pairing);

/// Says what happened to each op and block.
Matching judge(const Pairing &pairing, bool compareLocations);

} // namespace passlens::diff
