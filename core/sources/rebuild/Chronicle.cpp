#include "core/sources/rebuild/Chronicle.h"

#include "core/sources/log/Lines.h"

namespace passlens::logs {
namespace {

/// The events of `node` and all below it. They are moved out of a node that is not const.
template <typename NodeType>
Timeline collect(NodeType &node) {
  Timeline timeline;
  if constexpr (std::is_const_v<NodeType>)
    timeline = node.timeline;
  else
    timeline = std::exchange(node.timeline, {});
  if (!node.hasEventsBelow)
    return timeline;
  std::vector<Timeline> below;
  for (const auto &child : node.children)
    if (child->hasEvents())
      below.push_back(collect<NodeType>(*child));
  llvm::erase_if(below, [](const Timeline &each) { return each.events.empty(); });
  timeline.append(overlay(std::move(below)));
  return timeline;
}

/// The only op within `outer` that is named as `op` is.
std::optional<PrintedOp> findUnique(const PrintedOp &outer, const PrintedOp &op) {
  std::optional<PrintedOp> found;
  size_t count = 0;
  forEachNestedOp(outer, [&](const PrintedOp &inner) {
    if (inner.isNamedAs(op) && !count++)
      found = inner;
  });
  return count == 1 ? found : std::nullopt;
}

/// Removes from `ops` the one that is most like `op`.
PrintedOp takeMostSimilar(llvm::SmallVectorImpl<PrintedOp> &ops, const PrintedOp &op) {
  constexpr size_t kMaxCompared = 32;
  auto *best = std::ranges::max_element(
      ops.begin(), ops.begin() + std::min(ops.size(), kMaxCompared), {},
      [&](const PrintedOp &each) { return ops.size() == 1 ? 1 : similarity(each.text, op.text); });
  PrintedOp found = *best;
  ops.erase(best);
  return found;
}

/// Visits each child of `node` that has events, with the same op in `later`, a later text of
/// `node`, if that can be told.
void forEachCounterpart(Node &node, const PrintedOp &later,
                        llvm::function_ref<void(Node &, std::optional<PrintedOp>)> visit) {
  struct Namesakes {
    llvm::SmallVector<PrintedOp, 1> later;
    size_t earlier = 0, visited = 0;
    bool isOrderKnown = true;
  };
  llvm::DenseMap<uint64_t, Namesakes> byKey;
  for (const PrintedOp &op : childrenOf(later))
    byKey[op.key()].later.push_back(op);
  for (const auto &child : node.children) {
    Namesakes &namesakes = byKey[child->op.key()];
    ++namesakes.earlier;
    namesakes.isOrderKnown &= !child->isUnplaced();
  }
  for (auto &[key, namesakes] : byKey)
    namesakes.isOrderKnown &= namesakes.later.size() == namesakes.earlier;

  for (const auto &child : node.children) {
    Namesakes &namesakes = byKey[child->op.key()];
    size_t ordinal = namesakes.visited++;
    if (!child->hasEvents())
      continue;
    if (namesakes.isOrderKnown)
      visit(*child, namesakes.later[ordinal]);
    else if (!namesakes.later.empty())
      visit(*child, takeMostSimilar(namesakes.later, child->op));
    else
      visit(*child, child->isUnplaced() ? findUnique(later, child->op) : std::nullopt);
  }
}

size_t linesOf(const Node &node, const Sighting &seen) {
  return seen.op.lines +
         (node.parent ? 0 : countLines(seen.module->above) + countLines(seen.module->below));
}

void addLines(Node &node, int64_t lines) {
  for (Node *outer = &node; outer; outer = outer->parent)
    outer->lines += lines;
}

void clearPending(Node &node) {
  node.pending.reset();
  if (node.hasEventsBelow)
    for (const auto &child : node.children)
      clearPending(*child);
}

} // namespace

Chronicle::Chronicle(std::shared_ptr<LogText> text) : list(std::move(text), passes) {
  tree.setText(tree.root, kUnknownModule.op, &kUnknownModule);
  tree.root.lines = kUnknownModule.op.lines;
  tree.root.pending = addEvent(tree.root, PassTable::kInput).position;
}

EventRef Chronicle::addEvent(Node &node, uint32_t pass) {
  auto nestingOf = [&](Node &inner, auto &self) -> uint32_t {
    if (inner.parent && !inner.nesting)
      inner.nesting = passes.nest(self(*inner.parent, self), inner.op.fullName());
    return inner.nesting;
  };
  node.timeline.events.push_back({.pass = pass, .nesting = nestingOf(node, nestingOf)});
  for (Node *outer = node.parent; outer; outer = outer->parent)
    outer->hasEventsBelow = true;
  tree.last = &node;
  EventRef added{&node, static_cast<uint32_t>(node.timeline.events.size() - 1)};
  if (revelation) {
    revelation->event = added.position;
    node.timeline.changes.push_back(*std::exchange(revelation, std::nullopt));
  }
  return added;
}

EventRef Chronicle::addLastEvent(uint32_t pass) {
  gather(tree.root);
  return addEvent(tree.root, pass);
}

uint32_t Chronicle::slotOf(Node &node) {
  if (node.parent && !node.slot) {
    node.slot = slots.size();
    slots.push_back(
        {node.isUnplaced() ? tree.root.op.text.take_front(0) : node.original.text, *node.slot});
  }
  return node.slot.value_or(0);
}

/// Makes `seen` the text of `node` from the event `at` on. Its children must be gathered.
void Chronicle::record(Node &node, const Sighting &seen, EventRef at, bool changed) {
  std::vector<Change> &changes = at.node->timeline.changes;
  int64_t gained = linesOf(node, seen) - node.lines;
  // An unplaced op is shown below a comment.
  int64_t mark = node.op.text.empty() && tree.root.module != &kUnknownModule;
  if (node.op.text.empty())
    for (const auto &child : node.children) {
      gained -= child->lines + mark;
      node.lines += child->lines + mark;
      llvm::append_range(node.absorbed, child->absorbed);
      node.absorbed.emplace_back(child->op, slotOf(*child));
      changes.push_back({{}, slotOf(*child), at.position, 0});
    }
  changes.push_back({{seen.op.text, seen.module}, slotOf(node), at.position, gained + mark});
  ++openChanges;
  at.event().changed |= changed;
  addLines(node, gained);
  if (mark)
    addLines(*node.parent, mark);
  tree.setText(node, seen.op, seen.module);
}

bool Chronicle::isShown(const Node &node, const Sighting &seen) {
  if (node.op.text.empty())
    return false;
  if (node.parent)
    return tree.shows(node, seen.op, seen.module);
  if (node.module == &kUnknownModule) {
    // It is no change if the module turns out to hold just the ops that were shown.
    bool same = node.hasEventsBelow && childrenOf(seen.op).size() == node.children.size();
    if (same)
      forEachCounterpart(tree.root, seen.op, [&](Node &child, std::optional<PrintedOp> later) {
        same = same && later && tree.shows(child, *later, seen.module);
      });
    return same;
  }
  // Resources that a nested pass has made needless leave with the next top-level dump.
  llvm::StringRef resources = splitResources(seen.module->below).second,
                  earlier = splitResources(node.module->below).second;
  return (resources == earlier || (node.hasEventsBelow && resources.size() < earlier.size())) &&
         tree.shows(node, seen.op, seen.module);
}

/// Moves the events below `node` into its own timeline. The texts below it stay.
void Chronicle::gather(Node &node) {
  if (node.hasEventsBelow) {
    node.timeline = collect(node);
    clearPending(node);
  }
  node.pending.reset();
}

void Chronicle::dropStartOf(Node &node, uint32_t pass) {
  for (Event &event : llvm::reverse(node.timeline.events))
    if (event.open && event.pass == pass && event.nesting == node.nesting) {
      event.open = false;
      event.dropped = !event.changed;
      return;
    }
  if (!node.parent)
    list.dropStartOf(pass);
}

EventRef Chronicle::after(Node &node, const Sighting &seen, uint32_t pass) {
  bool same = isShown(node, seen), hadEventsBelow = node.hasEventsBelow;
  bool wasUnknown =
      node.op.text.empty() || (node.module == &kUnknownModule && !node.parent && !hadEventsBelow);
  bool isAwaited =
      node.pending && !hadEventsBelow && node.timeline.events[*node.pending].pass == pass;
  EventRef at{&node, node.pending.value_or(0)};
  node.running.reset();
  if (node.enclosing == pass)
    node.enclosing.reset();
  if (isAwaited) {
    node.pending.reset();
    at.event().open = false;
    tree.last = &node;
  } else {
    if (!node.parent)
      rankUnplaced(seen.op);
    gather(node);
    if (announced.contains(pass))
      dropStartOf(node, pass);
    at = addEvent(node, pass);
  }
  if (!same && hadEventsBelow && (wasUnknown || node.module == &kUnknownModule))
    at.remark(node.parent ? RemarkKind::Unplaced : RemarkKind::FirstWholeModule, seen.op.text);
  if (wasUnknown && !hadEventsBelow)
    at.remark(node.parent && tree.root.module != &kUnknownModule ? RemarkKind::Unplaced
                                                                 : RemarkKind::NoEarlierDump,
              seen.op.text);

  if (node.parent && same && !hadEventsBelow)
    node.lastDump = seen.module ? llvm::StringRef() : seen.op.text;
  else if (node.parent || !same || hadEventsBelow || node.module->whole() != seen.module->whole())
    record(node, seen, at, !same);
  if (node.parent)
    return at;
  flushAllBut(1);
  if (auto start = startSteps.find(pass); start != startSteps.end()) {
    if (!isAwaited)
      list.chargeToEnclosing(pass, start->second);
    startSteps.erase(start);
  }
  return {&node, 0};
}

EventRef Chronicle::before(Node &node, const Sighting &seen, uint32_t pass) {
  announced.insert(pass);
  observe(node, seen);
  if (!node.parent)
    startSteps[pass] = list.steps.size();
  EventRef at = addEvent(node, pass);
  at.event().open = true;
  node.pending = at.position;
  node.running = pass;
  return at;
}

/// Gives the pending passes below `node` their results.
void Chronicle::settleBelow(Node &node, const Sighting &seen) {
  forEachCounterpart(node, seen.op, [&](Node &child, std::optional<PrintedOp> later) {
    if (!later)
      return;
    if (child.pending)
      observe(child, {*later, seen.module});
    else if (child.hasEventsBelow)
      settleBelow(child, {*later, seen.module});
  });
}

/// Passes on the ops within `node` have changed nothing else of it. So the result of its pending
/// pass is `seen`, with those ops put back as they were.
bool Chronicle::rebase(Node &node, const Sighting &seen) {
  std::vector<std::pair<Node *, PrintedOp>> touched;
  std::vector<std::pair<uint32_t, PrintedOp>> absorbed;
  bool isComplete = true;
  auto findTouched = [&](Node &outer, const PrintedOp &text, auto &self) -> void {
    forEachCounterpart(outer, text, [&](Node &child, std::optional<PrintedOp> later) {
      if (!later || (child.isUnplaced() && !child.wasRevealed && child.absorbed.empty()))
        isComplete = false;
      else if (child.timeline.events.empty())
        self(child, *later, self);
      else
        touched.emplace_back(&child, *later);
      for (const auto &[op, slot] : child.absorbed)
        if (std::optional<PrintedOp> inner = later ? findUnique(*later, op) : std::nullopt)
          absorbed.emplace_back(slot, *inner);
        else
          isComplete = false;
    });
  };
  findTouched(node, seen.op, findTouched);
  if (!isComplete)
    return false;

  EventRef at{&node, *node.pending};
  for (auto &[child, later] : touched) {
    if (!child->wasRevealed && !child->isUnplaced())
      node.timeline.changes.push_back(
          {{child->original.text, child->parent->module}, slotOf(*child), at.position, 0});
    slots[slotOf(*child)].text = later.text;
  }
  for (auto &[slot, later] : absorbed)
    slots[slot].text = later.text;
  gather(node);
  record(node, seen, at, /*changed=*/true);
  return true;
}

/// The event to charge with a change of `node` that no After dump has shown.
EventRef Chronicle::culprit(Node &node) {
  bool hadEventsBelow = node.hasEventsBelow, wasPending = node.pending.has_value();
  if (wasPending && !hadEventsBelow)
    return {&node, *node.pending};

  Node *outer = node.parent;
  while (outer && outer->timeline.events.empty())
    outer = outer->parent;
  if (outer && outer->pending && !node.hasEvents()) {
    node.wasRevealed = true;
    return {outer, *outer->pending};
  }
  // A pass that runs other passes does its own work between and after them.
  Node *runner = &node;
  while (runner && !runner->running && !runner->enclosing)
    runner = runner->parent;
  uint32_t pass =
      runner ? runner->running.value_or(runner->enclosing.value_or(0)) : PassTable::kUnlogged;
  gather(node);
  if (runner == &node && node.running)
    dropStartOf(node, pass);
  EventRef at = addEvent(node, pass);
  if (runner && !hasAfterDumps)
    at.remark(RemarkKind::MixedResult);
  return at;
}

void Chronicle::observe(Node &node, const Sighting &seen) {
  bool hadEventsBelow = node.hasEventsBelow;
  if (hadEventsBelow)
    settleBelow(node, seen);
  if (!node.parent)
    rankUnplaced(seen.op);
  bool same = isShown(node, seen);
  if (!same && hasAfterDumps && node.pending && node.running)
    node.enclosing = node.running;
  bool isUnknownInput = !node.parent && node.module == &kUnknownModule;
  if ((!same || isUnknownInput) && node.pending && hadEventsBelow && rebase(node, seen)) {
    // The pending pass has its result.
  } else if (!same) {
    EventRef at = culprit(node);
    record(node, seen, at, /*changed=*/true);
  } else if (hadEventsBelow) {
    gather(node);
    record(node, seen, {&node, static_cast<uint32_t>(node.timeline.events.size() - 1)}, false);
  } else if (!seen.module) {
    node.lastDump = seen.op.text;
  }
  node.pending.reset();
  if (!node.parent)
    flushAllBut(0);
}

void Chronicle::reveal(const ModuleText &module) {
  Node &root = tree.root;
  int64_t gained = linesOf(root, {module.op, &module}) - root.lines;
  revelation = {{module.op.text, &module}, 0, 0, gained};
  root.lines += gained;
  root.pending.reset();
  tree.setText(root, module.op, &module);
}

EventRef Chronicle::startAnew() {
  Node &root = tree.root;
  EventRef at = addLastEvent(PassTable::kInput);
  record(root, {kUnknownModule.op, &kUnknownModule}, at, /*changed=*/true);
  flushAllBut(1);
  root.running = root.enclosing = std::nullopt;
  root.pending = 0;
  return {&root, 0};
}

void Chronicle::giveUpOnPending(Node &node) {
  if (node.pending && node.timeline.events[*node.pending].open) {
    EventRef at{&node, *node.pending};
    at.remark(node.hasEventsBelow ? RemarkKind::PartialResult : RemarkKind::NoResult);
  }
  if (node.hasEventsBelow)
    for (const auto &child : node.children)
      giveUpOnPending(*child);
}

/// Threads dump ops in any order. The first top-level dump tells the true one.
void Chronicle::rankUnplaced(const PrintedOp &module) {
  if (tree.root.module != &kUnknownModule || !tree.root.hasEventsBelow)
    return;
  forEachCounterpart(tree.root, module, [&](Node &child, std::optional<PrintedOp> later) {
    if (later)
      slots[slotOf(child)].rank = later->text.data() - module.text.data();
  });
  std::ranges::sort(tree.root.children, {},
                    [&](const auto &child) { return slots[slotOf(*child)].rank; });
}

/// Makes steps of the root's events. The last `kept`, which may yet get remarks, stay; their
/// changes must all be of the root itself.
void Chronicle::flushAllBut(uint32_t kept) {
  Node &root = tree.root;
  Timeline done = std::exchange(root.timeline, {});
  auto firstKept = static_cast<uint32_t>(done.events.size() - kept);
  auto keep = [&](auto &from, auto &to) {
    for (auto item : from)
      if (item.event >= firstKept) {
        item.event -= firstKept;
        to.push_back(item);
      }
    llvm::erase_if(from, [&](const auto &item) { return item.event >= firstKept; });
  };
  if (kept) {
    keep(done.changes, root.timeline.changes);
    keep(done.remarks, root.timeline.remarks);
    root.timeline.events.push_back(done.events.back());
    done.events.pop_back();
  }
  list.append(std::move(done), std::exchange(slots, {Slot()}));
  if (root.timeline.changes.empty())
    list.restartFrom(root.module, root.lines);
  openChanges = 0;
}

void Chronicle::finish() {
  gather(tree.root);
  flushAllBut(0);
}

Steps Chronicle::preview() const {
  StepList copy = list;
  copy.append(collect(tree.root), slots);
  return std::move(copy.steps);
}

} // namespace passlens::logs
