#include "core/sources/rebuild/Rebuilder.h"

#include "core/sources/log/Lines.h"
#include "core/sources/log/Messages.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

llvm::DenseSet<StringRef> childSymbols(const PrintedOp &op) {
  llvm::DenseSet<StringRef> symbols;
  for (const PrintedOp &child : childrenOf(op))
    if (!child.symbol.empty())
      symbols.insert(child.symbol);
  return symbols;
}

bool isModule(const PrintedOp &op) { return op.fullName() == "builtin.module"; }

void collectNamedAs(Node &node, const PrintedOp &op, std::vector<Node *> &found) {
  for (const auto &child : node.children) {
    if (child->op.isNamedAs(op))
      found.push_back(child.get());
    collectNamedAs(*child, op, found);
  }
}

/// The text of `module` in parts, of which every second is an op that is named as `named` is.
std::vector<Piece> cutAround(const ModuleText &module, const PrintedOp &named) {
  std::vector<Piece> parts;
  const char *end = module.op.text.begin();
  forEachNestedOp(module.op, [&](const PrintedOp &op) {
    if (!op.isNamedAs(named) || op.text.begin() < end)
      return;
    parts.push_back({between(end, op.text.begin()), &module});
    parts.push_back({op.text, &module});
    end = op.text.end();
  });
  parts.push_back({between(end, module.op.text.end()), &module});
  return parts;
}

/// Whether a pass on one op that is named as `named` is could have made `later` of `earlier`.
bool differsOnlyInOne(const ModuleText &earlier, const ModuleText &later, const PrintedOp &named) {
  std::vector<Piece> before = cutAround(earlier, named), after = cutAround(later, named);
  if (before.size() != after.size())
    return false;
  AliasCache aliases;
  size_t changed = 0;
  for (auto [index, was, is] : llvm::enumerate(before, after))
    if (!sameIr(was, is, later.op.isGeneric(), aliases) && (index % 2 == 0 || changed++))
      return false;
  return true;
}

/// Whether a resource that both modules have holds other bytes.
bool redefinesResource(const ModuleText &earlier, const ModuleText &later) {
  StringRef before = splitResources(earlier.below).second,
            after = splitResources(later.below).second;
  if (before == after)
    return false;
  llvm::DenseMap<StringRef, StringRef> known;
  while (!before.empty())
    known.insert(resourceOn(takeLine(before)));
  while (!after.empty())
    if (auto [key, bytes] = resourceOn(takeLine(after)); known.lookup_or(key, bytes) != bytes)
      return true;
  return false;
}

} // namespace

Rebuilder::Rebuilder(std::shared_ptr<LogText> text)
    : chronicle(text), text(std::move(text)), lastEvent{&chronicle.tree.root, 0} {}

/// Whether most of the known ops in `op` lie directly in the root.
bool Rebuilder::holdsTopLevelOps(const PrintedOp &op) {
  int balance = 0;
  for (const PrintedOp &child : childrenOf(op))
    for (const Node *node : chronicle.tree.namedAs(child).take_front(8))
      balance += node->parent->parent ? -1 : 1;
  return balance > 0;
}

bool Rebuilder::isTopLevel(const Dump &dump) {
  if (!dump.above.empty() || !dump.below.empty())
    return true;
  const Node &root = chronicle.tree.root;
  if (!isModule(dump.op) && dump.op.fullName() != root.op.fullName())
    return false;
  if (dump.blankLinesAfter >= 2)
    return true;
  // The last dump of a file may have lost a blank line, and others to what follows them.
  if (blankLinesTell && dump.blankLinesAfter == 1 && !dump.endsText)
    return false;
  if (chronicle.tree.namedAs(dump.op).empty())
    return true;
  return dump.op.isNamedAs(root.op) && holdsTopLevelOps(dump.op);
}

bool Rebuilder::startsCompilation(const Header &header, uint32_t pass, const Dump &dump,
                                  bool isTop) {
  const Node &root = chronicle.tree.root;
  if (hasEnded)
    return header.moment != Moment::Failed || pass == firstPass || !lastEvent.event().failed;
  if (nestedFailure && isTop && header.scopeOp.empty())
    return header.moment != Moment::Failed;
  if (pass != firstPass || root.module == &kUnknownModule ||
      (header.moment != Moment::Before && lastEvent.event().open))
    return false;
  if (!isTop)
    return !dump.op.isContainer() && !chronicle.tree.find(dump.op, {pass, header.moment}).node &&
           PrintedOp::read(firstText, 0).fullName() == dump.op.fullName();
  if (!header.scopeOp.empty() && header.scopeOp != dump.op.fullName())
    return false;

  // The first pass has come round again, and the module is another or has gone back.
  constexpr double kMargin = 0.25;
  if (dump.op.text == firstText)
    return root.op.text != firstText && !root.hasEventsBelow;
  llvm::DenseSet<StringRef> earlier = childSymbols(root.op), later = childSymbols(dump.op);
  if (!earlier.empty() && !later.empty() &&
      llvm::none_of(later, [&](StringRef symbol) { return earlier.contains(symbol); }))
    return true;
  return similarity(dump.op.text, firstText) > similarity(dump.op.text, root.op.text) + kMargin;
}

/// With module scope, a nested pass prints the whole module. Only its own op is taken from that, so
/// that its runs on all ops make one step.
std::optional<Rebuilder::Target> Rebuilder::findScoped(const Header &header, uint32_t pass,
                                                       const ModuleText &module) {
  ModuleTree &tree = chronicle.tree;
  // A header has the symbol as it is, and the IR has it escaped.
  std::string symbol;
  llvm::raw_string_ostream escaped(symbol);
  llvm::printEscapedString(header.scopeSymbol, escaped);
  PrintedOp named{.name = header.scopeOp, .symbol = symbol};
  // An inner module without a symbol gets the same header as the outer one.
  bool mayBeRoot = named.isNamedAs(module.op);
  if (mayBeRoot &&
      !(tree.root.hasEventsBelow && tree.isAnyDue(tree.namedAs(named), {pass, header.moment})))
    return std::nullopt;
  std::vector<PrintedOp> ops;
  forEachNestedOp(module.op, [&](const PrintedOp &op) {
    if (op.isNamedAs(named))
      ops.push_back(op);
  });
  if (ops.empty() || (mayBeRoot && !differsOnlyInOne(*lastTop, module, named)) ||
      redefinesResource(*lastTop, module))
    return std::nullopt;

  if (!tree.root.hasEventsBelow && header.moment == Moment::Before)
    chronicle.observe(tree.root, {module.op, &module});
  else if (!tree.root.hasEventsBelow && tree.root.module == &kUnknownModule)
    chronicle.reveal(module);
  std::vector<Node *> nodes = tree.namedAs(named);
  if (nodes.size() > 1) {
    nodes.clear();
    collectNamedAs(tree.root, named, nodes);
  }
  if (nodes.size() != ops.size())
    return std::nullopt;

  // Of several ops of that name, the one that has changed is the one that a pass last ran on.
  for (auto [node, op] : llvm::zip_equal(nodes, ops))
    if (nodes.size() > 1 && !tree.shows(*node, op, &module)) {
      if (header.moment != Moment::Before)
        return Target{node, {op, &module}};
      if (!op.isContainer())
        chronicle.observe(*node, {op, &module});
    }
  Node *node = tree.mostDue(nodes, {pass, header.moment});
  return Target{node, {ops[llvm::find(nodes, node) - nodes.begin()], &module}};
}

/// Where the module may have ops that no dump has shown, one without a symbol can be new although
/// it is named as `node` is.
bool Rebuilder::isAnotherOp(const Node &node, const PrintedOp &op, uint32_t pass) const {
  const Node &root = chronicle.tree.root;
  bool mayBeNew = root.module == &kUnknownModule || (root.pending && !chronicle.hasAfterDumps);
  const std::vector<Event> &events = node.timeline.events;
  if (!mayBeNew || !op.symbol.empty() || node.parent != &root ||
      (!events.empty() && events.front().pass != pass))
    return false;
  llvm::DenseSet<StringRef> known;
  forEachMention(node.op.text, [&](StringRef symbol) { return known.insert(symbol), true; });
  bool hasNewSymbol = false;
  forEachMention(op.text,
                 [&](StringRef symbol) { return !(hasNewSymbol = !known.contains(symbol)); });
  return hasNewSymbol;
}

Rebuilder::Target Rebuilder::findNested(const PrintedOp &op, Occasion occasion,
                                        const Place *place) {
  ModuleTree &tree = chronicle.tree;
  ModuleTree::Match match = tree.find(op, occasion, place ? place->allows : nullptr);
  if (!match.node)
    match = {tree.findConverted(op)};
  else if (!(match.node->pending && chronicle.hasAfterDumps) &&
           isAnotherOp(*match.node, op, occasion.pass))
    match = {};
  return {match.node ? match.node : &tree.addUnplaced(op), {op}, match.isGuess};
}

EventRef Rebuilder::apply(const Target &target, Moment moment, uint32_t pass) {
  Node &node = *target.node;
  if (moment == Moment::Before)
    return chronicle.before(node, target.seen, pass);
  if (moment == Moment::Inside && node.pending && !node.hasEventsBelow &&
      node.timeline.events.back().open) {
    // The running pass comes after its own stages, where its result is.
    Event running = node.timeline.events.back();
    node.timeline.events.back().pass = pass;
    chronicle.after(node, target.seen, pass);
    return chronicle.before(node, target.seen, running.pass);
  }
  chronicle.hasAfterDumps |= moment == Moment::After;
  return chronicle.after(node, target.seen, pass);
}

void Rebuilder::addDump(const Header &header, uint32_t pass, const Dump &dump, const Place *place) {
  ModuleTree &tree = chronicle.tree;
  handOverMessages(header.moment);

  bool isFirstShown = false;
  if (!dump.hasOp()) {
    lastEvent = chronicle.addEvent(*lastEvent.node, pass);
    lastEvent.remark(RemarkKind::Unreadable);
  } else {
    bool isTop = !header.scopeOp.empty() || header.moment == Moment::Inside ||
                 (place ? place->isTop : isTopLevel(dump));
    blankLinesTell |= isTop && dump.blankLinesAfter >= 2;
    if (firstPass && startsCompilation(header, pass, dump, isTop)) {
      endCompilation(Ending::Unknown);
      chronicle.startAnew().remark(RemarkKind::NewCompilation);
      firstPass.reset();
      forgetFailures();
      hasEnded = false;
    }
    if (!firstPass)
      std::tie(firstPass, firstText) = std::pair(pass, dump.op.text);

    std::optional<Target> target;
    if (isTop) {
      const ModuleText &module = text->modules.emplace_back(dump);
      isFirstShown = tree.root.module == &kUnknownModule && header.moment != Moment::Before;
      target = header.scopeOp.empty() ? std::nullopt : findScoped(header, pass, module);
      lastTop = &module;
      isFirstShown &= target.has_value();
      target = target ? target : Target{&tree.root, {module.op, &module}};
    } else {
      target = findNested(dump.op, {pass, header.moment}, place);
    }
    if (target->node->hasEventsBelow || !target->node->parent)
      forgetFailures();
    lastEvent = apply(*target, header.moment, pass);
    if (target->isGuess)
      lastEvent.remark(RemarkKind::Ambiguous, dump.op.text);
    if (header.moment == Moment::Failed && target->node->parent)
      lastEvent.remark(RemarkKind::FailedOn, target->seen.op.text);
  }
  if (isFirstShown) {
    lastEvent.event().changed = true;
    lastEvent.remark(RemarkKind::NoEarlierDump);
  }
  if (header.moment == Moment::Failed) {
    lastEvent.event().failed = true;
    hasEnded = !lastEvent.node->parent;
    nestedFailure = hasEnded ? std::nullopt : std::optional(lastEvent);
  }
  for (StringRef message : std::exchange(messages, {}))
    lastEvent.remark(RemarkKind::Output, message);
}

void Rebuilder::addModule(StringRef name, const Dump &dump) {
  handOverMessages(std::nullopt);
  forgetFailures();
  uint32_t pass = chronicle.passes.add({.name = name});
  const ModuleText &module = text->modules.emplace_back(dump);
  Node &root = chronicle.tree.root;
  bool isInput = !firstPass && root.pending;
  if (isInput)
    root.timeline.events[*root.pending].pass = pass;
  lastEvent = chronicle.after(root, {module.op, &module}, pass);
  if (isInput)
    root.timeline.remarks.clear();
}

void Rebuilder::addMessages(StringRef message) {
  if (llvm::all_of(message, llvm::isSpace))
    return;
  if (!messages.empty() && messages.back().end() == message.begin())
    messages.back() = {messages.back().data(), messages.back().size() + message.size()};
  else
    messages.push_back(message);
}

/// Gives the messages since the last dump to the pass that printed them. They are left if that is
/// the pass of the `next` dump.
void Rebuilder::handOverMessages(std::optional<Moment> next) {
  if (messages.empty())
    return;
  EventRef owner = lastEvent;
  if (firstPass && llvm::any_of(messages, reportsCrash)) {
    if (!lastEvent.event().open && !lastEvent.event().failed) {
      forgetFailures();
      owner = lastEvent = chronicle.addLastEvent(PassTable::kUnlogged);
    }
    owner.event().crashed = hasEnded = true;
  } else if (next != Moment::Failed && nestedFailure && llvm::any_of(messages, reportsError)) {
    // Threads hold their diagnostics back until all have finished.
    owner = *nestedFailure;
  } else if (next == Moment::Failed || (next == Moment::After && !hasEnded)) {
    return;
  } else if (!chronicle.hasAfterDumps && owner.event().open &&
             llvm::any_of(messages, reportsError)) {
    suspect = owner;
  }
  for (StringRef message : std::exchange(messages, {}))
    owner.remark(RemarkKind::Output, message);
}

void Rebuilder::endCompilation(Ending ending) {
  if (suspect && !chronicle.hasAfterDumps)
    suspect->event().failed = true;
  // Where changes get an After dump, a pass without one has changed nothing, unless it was the
  // last. A compiler that we start is asked for those, but Triton has none.
  bool mayLackResults = ending == Ending::Unknown || (ending == Ending::Succeeded &&
                                                      chronicle.list.hasChangesWithoutAfterDumps());
  if (!chronicle.hasAfterDumps && mayLackResults)
    chronicle.giveUpOnPending(chronicle.tree.root);
  else if (lastEvent.event().open && ending != Ending::Succeeded)
    lastEvent.remark(RemarkKind::NoResult);
}

/// Blames a compiler's failure on a step, unless a dump has done that.
void Rebuilder::markFailure(Ending ending) {
  if (hasEnded || nestedFailure)
    return;
  bool crashed = ending == Ending::Crashed || llvm::any_of(messages, reportsCrash);
  if (firstPass && !(lastEvent.event().open && (crashed || !chronicle.hasAfterDumps)))
    lastEvent = chronicle.addLastEvent(PassTable::kUnlogged);
  lastEvent.event().failed = true;
  lastEvent.event().crashed = crashed;
}

void Rebuilder::finish(Ending ending) {
  bool wasOpen = lastEvent.event().open;
  Dump result = messages.empty() ? Dump() : readDump(messages.back());
  bool hasResult = result.hasOp() && !result.isCut && result.strayLines.empty() &&
                   isModule(result.op) && result.lead.trim().empty();
  if (hasResult) {
    messages.pop_back();
    addMessages(result.tail);
  }
  if (ending == Ending::Failed || ending == Ending::Crashed)
    markFailure(ending);
  handOverMessages(ending == Ending::Succeeded ? std::optional(Moment::Before) : std::nullopt);

  if (hasResult && wasOpen && !chronicle.hasAfterDumps && !hasEnded && !suspect &&
      ending == Ending::Unknown) {
    lastEvent.remark(RemarkKind::FinalModule);
    const ModuleText &module = text->modules.emplace_back(result);
    chronicle.observe(chronicle.tree.root, {module.op, &module});
  } else {
    endCompilation(ending);
  }
  chronicle.finish();
}

} // namespace passlens::logs
