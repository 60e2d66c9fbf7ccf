// The module as the log has shown it so far, cut into the ops that passes can run on.
#pragma once

#include "core/sources/log/Header.h"
#include "core/sources/rebuild/Timeline.h"

#include <optional>

namespace passlens::logs {

struct Node {
  Node *parent = nullptr;
  /// Its newest text. Newer texts of its descendants are in `children`.
  PrintedOp op;
  /// With those newer texts and, for the root, with its aliases and resources.
  int64_t lines = 0;
  /// Whose aliases `op.text` uses.
  const ModuleText *module = nullptr;
  /// What it replaces in its parent's text. Empty if that does not hold it.
  PrintedOp original;
  /// A nested dump that is known to show it as it is now, if there is one.
  llvm::StringRef lastDump;
  std::vector<std::unique_ptr<Node>> children;

  /// The events since its parent's last dump, but for those that are still in `children`.
  Timeline timeline;
  /// The event whose result the next dump will show, in a log of Before dumps.
  std::optional<uint32_t> pending;
  /// The last pass that has had a Before dump of it and no After dump. It may be running others.
  std::optional<uint32_t> running;
  /// An earlier one that is known to be running still, since it has changed something.
  std::optional<uint32_t> enclosing;
  std::optional<uint32_t> slot;
  uint32_t nesting = 0;
  bool hasEventsBelow = false;
  /// Its first dump showed a change that an earlier pass had made.
  bool wasRevealed = false;
  /// The slots of unplaced ops that turned out to lie within this one.
  std::vector<std::pair<PrintedOp, uint32_t>> absorbed;

  bool isUnplaced() const { return parent && original.text.empty(); }
  bool hasEvents() const { return hasEventsBelow || !timeline.events.empty(); }
  Piece piece() const { return {op.text, module}; }

private:
  friend class ModuleTree;
  /// Ascends in the order of the text.
  size_t serial = 0;
  /// Its group has held another node.
  bool hadNamesakes = false;
  /// Its keys in `ModuleTree::byMention`.
  std::vector<uint64_t> mentions;
};

/// What a header says of the pass.
struct Occasion {
  uint32_t pass;
  Moment moment;
};

class ModuleTree {
public:
  struct Match {
    Node *node = nullptr;
    /// Another op could just as well be meant.
    bool isGuess = false;
  };

  /// Gives `node` a new text, and forgets its children.
  void setText(Node &node, const PrintedOp &op, const ModuleText *module);
  /// Whether `op` is what `node` now is.
  bool shows(const Node &node, const PrintedOp &op, const ModuleText *module);

  /// The ops below the root that are named as `op` is.
  llvm::ArrayRef<Node *> namedAs(const PrintedOp &op);
  /// The one of them that a dump is of.
  Match find(const PrintedOp &op, Occasion occasion,
             llvm::function_ref<bool(const Node &)> allows = nullptr);
  /// The one of `candidates` that the pass is most likely to run on next.
  Node *mostDue(llvm::ArrayRef<Node *> candidates, Occasion occasion) const;
  /// Whether the nested pipeline that is running has yet to come to one of `candidates`, or has
  /// this pass left for one.
  bool isAnyDue(llvm::ArrayRef<Node *> candidates, Occasion occasion) const;
  /// The top-level op that has the symbol of `op` and so must have been converted to it, or null.
  Node *findConverted(const PrintedOp &op);
  /// Adds an op that no known text holds, as yet without text. The unplaced ops that lie within
  /// `op` become its children.
  Node &addUnplaced(const PrintedOp &op);

  Node root;
  /// The node of the last dump.
  Node *last = &root;

private:
  struct Group {
    std::vector<Node *> nodes;
    /// Those whose text is newer than their mentions.
    llvm::DenseSet<Node *> stale;
    size_t lastChosen = 0;
  };

  Group &groupOf(const PrintedOp &op);
  void split(Node &node);
  void add(Node &parent, const PrintedOp &op);
  void join(Node &node);
  void leave(Node &node);
  void forgetChildren(Node &node);
  void indexMentions(Group &group);
  llvm::ArrayRef<Node *> shortlist(Group &group, const PrintedOp &op, bool &agree);
  double dueness(const Node &node, const Node &leader, Occasion occasion) const;

  llvm::DenseMap<uint64_t, Group> groups;
  /// The nodes of a group whose text has had a symbol in it.
  llvm::DenseMap<uint64_t, llvm::SmallVector<Node *, 1>> byMention;
  llvm::SmallVector<Node *> unsplit;
  size_t nodesMade = 0;
  AliasCache aliases;
};

} // namespace passlens::logs
