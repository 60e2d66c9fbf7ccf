// Records what each dump says about the op that it shows, and charges each change to a pass.
#pragma once

#include "core/sources/rebuild/ModuleTree.h"
#include "core/sources/rebuild/StepList.h"

namespace passlens::logs {

/// An op as a dump shows it.
struct Sighting {
  PrintedOp op;
  /// The top-level dump that it is or lies in, if any.
  const ModuleText *module = nullptr;
};

/// An event in the timeline of a node. It is valid until a dump of an op around that node.
struct EventRef {
  Node *node = nullptr;
  uint32_t position = 0;

  Event &event() const { return node->timeline.events[position]; }
  void remark(RemarkKind kind, llvm::StringRef text = {}) const {
    node->timeline.remarks.push_back({position, kind, text});
  }
};

/// A node keeps the events of its own dumps. The next dump of its parent lays them over those of
/// its siblings, which makes one event of each pass. The events of the root become the steps.
class Chronicle {
public:
  explicit Chronicle(std::shared_ptr<LogText> text);

  /// `pass` is about to run on `node`.
  EventRef before(Node &node, const Sighting &seen, uint32_t pass);
  /// `pass` has run on `node`.
  EventRef after(Node &node, const Sighting &seen, uint32_t pass);
  /// `node` is now as `seen`, which is the result of the passes that have shown none.
  void observe(Node &node, const Sighting &seen);
  /// An event that shows no IR.
  EventRef addEvent(Node &node, uint32_t pass);
  /// The same at the top level, after all that has run so far.
  EventRef addLastEvent(uint32_t pass);
  /// The rest of the module, which was unknown, is as `module` shows it from the next event on.
  void reveal(const ModuleText &module);
  /// Forgets the module: what follows is of another.
  EventRef startAnew();

  /// Remarks on the passes whose result no dump has shown.
  void giveUpOnPending(Node &node);
  void finish();
  /// The steps there would be if the log ended here.
  Steps preview() const;
  /// How many changes preview() would have to go through.
  size_t openChanges = 0;

  /// In a log that has them, a pass without an After dump has changed nothing.
  bool hasAfterDumps = false;

  PassTable passes;
  ModuleTree tree;
  StepList list;

private:
  uint32_t slotOf(Node &node);
  void record(Node &node, const Sighting &seen, EventRef at, bool changed);
  bool isShown(const Node &node, const Sighting &seen);
  void gather(Node &node);
  void settleBelow(Node &node, const Sighting &seen);
  bool rebase(Node &node, const Sighting &seen);
  EventRef culprit(Node &node);
  void dropStartOf(Node &node, uint32_t pass);
  void rankUnplaced(const PrintedOp &module);
  void flushAllBut(uint32_t kept);

  std::vector<Slot> slots{Slot()};
  /// The passes that have had a Before dump.
  llvm::DenseSet<uint32_t> announced;
  /// By top-level pass without an After dump so far: the step at which it last started.
  llvm::DenseMap<uint32_t, size_t> startSteps;
  /// A change of the root that waits for an event.
  std::optional<Change> revelation;
};

} // namespace passlens::logs
