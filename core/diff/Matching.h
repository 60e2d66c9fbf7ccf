// The one op matcher: which op of one snapshot is which op of another.
#pragma once

#include "core/ir/Document.h"

namespace passlens::diff {

/// The recorder's tag of the op that starts on a line. An op keeps its tag from step to step, and
/// the ops that a pass makes from it may share it.
struct Identity {
  uint32_t line = 0;
  uint64_t tag = 0;
};

struct MatchOptions {
  /// Either may be empty or partial. Structure decides wherever they do not.
  std::vector<Identity> beforeIdentities;
  std::vector<Identity> afterIdentities;
  /// Whether another location is a change.
  bool compareLocations = false;
};

/// What happened to an op or a block label.
struct Link {
  /// The OpId or BlockId on the other side, or kNone.
  uint32_t partner = ir::kNone;
  /// The partner has another name: it stands in this op's place, but counts as removed and added.
  bool replaced = false;
  /// Its own text or its operands differ.
  bool modified = false;
  /// It has another parent, or another place among its siblings.
  bool moved = false;
  /// The link comes from recorded identities, not from inference.
  bool exact = false;

  bool survives() const { return partner != ir::kNone && !replaced; }
};

/// One document's half of a matching.
struct Links {
  std::vector<Link> ops;
  std::vector<Link> blocks;
  /// By RefId, for value uses and successors: equal on the two sides if they mean the same thing.
  /// These hashes only mark tokens. Whether an op is modified does not rest on them.
  std::vector<uint32_t> meanings;
};

struct Matching {
  Links before;
  Links after;
};

Matching matchOps(const ir::Document &before, const ir::Document &after,
                  const MatchOptions &options = {});

} // namespace passlens::diff
