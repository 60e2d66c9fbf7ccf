#include "core/sources/rebuild/ModuleTree.h"

#include "core/sources/log/Lines.h"
#include "core/sources/rebuild/Rendering.h"

#include "llvm/Support/xxhash.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

/// How many ops of one name are compared with a dump, and how many of its symbols looked up.
constexpr size_t kMaxCompared = 16, kMaxMentions = 64;
/// The dueness of an op whose next pass this is.
constexpr double kDue = 0.25;

unsigned depthOf(const Node &node) { return node.parent ? depthOf(*node.parent) + 1 : 0; }

bool isWithin(const Node *node, const Node &outer) {
  return node && (node == &outer || isWithin(node->parent, outer));
}

const Node &outermost(const Node *node) {
  return node->parent->parent ? outermost(node->parent) : *node;
}

uint64_t mentionKey(uint64_t groupKey, StringRef symbol) {
  return (groupKey * 31 + llvm::xxh3_64bits(symbol)) >> 1;
}

/// A parent may spell the name without its dialect.
StringRef afterName(const PrintedOp &op) {
  return op.text.substr(indentOf(op.text) + op.name.size() + (op.isGeneric() ? 2 : 0));
}

/// Adds the present text of `node`, from after its name.
void appendPieces(const Node &node, llvm::SmallVectorImpl<Piece> &pieces) {
  StringRef rest = afterName(node.op);
  for (const auto &child : node.children) {
    bool isOriginal =
        child->op.text.begin() == child->original.text.begin() && !child->hasEventsBelow;
    if (isOriginal || child->isUnplaced())
      continue;
    pieces.push_back({between(rest.begin(), afterName(child->original).begin()), node.module});
    appendPieces(*child, pieces);
    rest = between(child->original.text.end(), rest.end());
  }
  pieces.push_back({rest, node.module});
}

/// The start of the present text of `node`.
std::string sampleOf(const Node &node) {
  llvm::SmallVector<Piece> pieces{{node.op.name}};
  appendPieces(node, pieces);
  std::string sample;
  for (Piece piece : pieces)
    sample += piece.text.take_front(kSimilarityBytes - sample.size());
  return sample;
}

/// How many passes have run on `node` and on the ops around it, since the last top-level dump.
size_t progressOf(const Node &node) {
  return node.parent ? progressOf(*node.parent) + node.timeline.events.size() : 0;
}

/// The pass that brought `node` from this progress to the next.
uint32_t passAt(const Node &node, size_t progress) {
  size_t outer = progressOf(*node.parent);
  return progress < outer ? passAt(*node.parent, progress)
                          : node.timeline.events[progress - outer].pass;
}

/// Whether `node` has had the Before dump that goes with this one.
bool isAwaited(const Node &node, Occasion occasion) {
  return occasion.moment != Moment::Before && node.pending &&
         node.timeline.events[*node.pending].pass == occasion.pass;
}

const Node &leaderOf(llvm::ArrayRef<Node *> nodes) {
  return **std::ranges::max_element(nodes, {}, [](Node *node) { return progressOf(*node); });
}

} // namespace

void ModuleTree::setText(Node &node, const PrintedOp &op, const ModuleText *module) {
  forgetChildren(node);
  bool isConverted = node.parent && node.op.name != op.name && node.op.key() != op.key();
  if (isConverted)
    leave(node);
  node.op = op;
  if (isConverted)
    join(node);
  node.module = module;
  node.lastDump = module ? StringRef() : op.text;
  for (Node *outer = node.parent; outer; outer = outer->parent)
    outer->lastDump = {};
  bool holdsOps = !node.parent || (op.isContainer() && depthOf(node) < kMaxNesting);
  if (holdsOps && !llvm::is_contained(unsplit, &node))
    unsplit.push_back(&node);
  if (node.hadNamesakes)
    if (Group &group = groups[op.key()]; group.nodes.size() > 1)
      group.stale.insert(&node);
}

void ModuleTree::forgetChildren(Node &node) {
  if (!node.children.empty() && isWithin(last, node))
    last = &node;
  if (!node.parent) {
    groups.clear();
    byMention.clear();
    unsplit.clear();
  } else {
    for (const auto &child : node.children) {
      forgetChildren(*child);
      leave(*child);
    }
  }
  node.children.clear();
  node.hasEventsBelow = false;
}

void ModuleTree::add(Node &parent, const PrintedOp &op) {
  Node &node = *parent.children.emplace_back(std::make_unique<Node>());
  node.parent = &parent;
  node.serial = ++nodesMade;
  node.op = node.original = op;
  node.module = parent.module;
  node.lines = op.lines;
  join(node);
}

void ModuleTree::leave(Node &node) {
  Group &group = groups[node.op.key()];
  llvm::erase(group.nodes, &node);
  group.stale.erase(&node);
  llvm::erase(unsplit, &node);
  for (uint64_t mention : std::exchange(node.mentions, {}))
    llvm::erase(byMention[mention], &node);
}

void ModuleTree::join(Node &node) {
  Group &group = groups[node.op.key()];
  group.nodes.push_back(&node);
  if (group.nodes.size() == 1)
    return;
  for (Node *member : llvm::ArrayRef(group.nodes).take_back(group.nodes.size() == 2 ? 2 : 1)) {
    group.stale.insert(member);
    member->hadNamesakes = true;
  }
}

void ModuleTree::split(Node &node) {
  for (const PrintedOp &op : childrenOf(node.op)) {
    if (op.name.empty() || (op.symbol.empty() && op.lines == 1))
      continue;
    add(node, op);
    if (op.isContainer() && depthOf(node) + 1 < kMaxNesting)
      split(*node.children.back());
  }
}

ModuleTree::Group &ModuleTree::groupOf(const PrintedOp &op) {
  for (Node *node : std::exchange(unsplit, {}))
    if (node->children.empty())
      split(*node);
  return groups[op.key()];
}

llvm::ArrayRef<Node *> ModuleTree::namedAs(const PrintedOp &op) { return groupOf(op).nodes; }

bool ModuleTree::shows(const Node &node, const PrintedOp &op, const ModuleText *module) {
  // An op within the dump of a container is indented, so only whole dumps compare by their bytes.
  if (!module && !node.lastDump.empty() && !indentOf(node.lastDump) && !indentOf(op.text))
    return node.lastDump == op.text;
  if (!node.op.isNamedAs(op) || (node.hasEventsBelow && node.children.back()->isUnplaced()))
    return false;
  if (module && node.module && !node.hasEventsBelow && !node.parent &&
      module->whole() == node.module->whole())
    return true;
  llvm::SmallVector<Piece> pieces;
  appendPieces(node, pieces);
  return sameIr(pieces, {afterName(op), module}, op.isGeneric(), aliases);
}

Node *ModuleTree::findConverted(const PrintedOp &op) {
  if (op.symbol.empty() || root.module == &kUnknownModule)
    return nullptr;
  for (const auto &child : root.children)
    if (child->op.symbol == op.symbol && !child->hasEvents() &&
        child->op.isContainer() == op.isContainer())
      return child.get();
  return nullptr;
}

Node &ModuleTree::addUnplaced(const PrintedOp &op) {
  std::vector<std::unique_ptr<Node>> within;
  if (op.isContainer() && !root.children.empty() && root.children.back()->isUnplaced())
    forEachNestedOp(op, [&](const PrintedOp &inner) {
      for (Node *node : groupOf(inner).nodes)
        if (node->parent == &root && node->isUnplaced() && !inner.symbol.empty()) {
          auto owner = llvm::find_if(llvm::reverse(root.children),
                                     [&](const auto &child) { return child.get() == node; });
          if (owner == root.children.rend())
            continue;
          within.push_back(std::move(*owner));
          root.children.erase(std::next(owner).base());
          break;
        }
    });

  add(root, op);
  Node &node = *root.children.back();
  node.op.text = node.original.text = {};
  node.lines = 0;
  node.module = nullptr;
  for (const auto &child : within)
    child->parent = &node;
  node.hasEventsBelow = !within.empty();
  node.children = std::move(within);
  return node;
}

void ModuleTree::indexMentions(Group &group) {
  for (Node *node : group.stale) {
    uint64_t groupKey = node->op.key();
    forEachMention(node->op.text, [&](StringRef symbol) {
      uint64_t key = mentionKey(groupKey, symbol);
      auto &nodes = byMention[key];
      // A symbol that many ops mention tells none of them apart.
      if (nodes.size() <= kMaxCompared && !llvm::is_contained(nodes, node)) {
        nodes.push_back(node);
        node->mentions.push_back(key);
      }
      return true;
    });
  }
  group.stale.clear();
}

/// The ops that mention the rarest symbol of `op`, or else those near the last one chosen.
llvm::ArrayRef<Node *> ModuleTree::shortlist(Group &group, const PrintedOp &op, bool &agree) {
  indexMentions(group);
  llvm::ArrayRef<Node *> best = group.nodes;
  uint64_t groupKey = op.key();
  size_t mentions = 0;
  agree = true;
  forEachMention(op.text, [&](StringRef symbol) {
    auto found = byMention.find(mentionKey(groupKey, symbol));
    if (found != byMention.end() && !found->second.empty() &&
        found->second.size() <= kMaxCompared) {
      llvm::ArrayRef<Node *> nodes = found->second;
      agree &= nodes.size() > 1 || best.size() > 1 || best.front() == nodes.front();
      best = nodes.size() < best.size() ? nodes : best;
    }
    return ++mentions < kMaxMentions;
  });
  if (agree && best.size() <= kMaxCompared)
    return best;
  if (group.nodes.size() <= kMaxCompared)
    return group.nodes;
  if (best.size() <= kMaxCompared)
    return best;
  agree = false;
  size_t start = std::max(group.lastChosen, kMaxCompared / 2) - kMaxCompared / 2;
  return best.slice(std::min(start, best.size() - kMaxCompared), kMaxCompared);
}

/// Siblings go through the same passes, so the one that is furthest tells what the others need.
double ModuleTree::dueness(const Node &node, const Node &leader, Occasion occasion) const {
  if (isAwaited(node, occasion))
    return &node == last ? 0.75 : 0.5;
  constexpr size_t kLookAhead = 256;
  size_t done = progressOf(node), end = std::min(progressOf(leader), done + kLookAhead),
         next = done;
  while (next < end && passAt(leader, next) != occasion.pass)
    ++next;
  // The passes on the ops within a container come first, and do not count until its next dump.
  double score = 0;
  if (done < end)
    score = next == done || (next < end && node.hasEventsBelow) ? kDue : -kDue;
  else if (done && passAt(node, done - 1) == occasion.pass)
    score = -0.35; // Twins end up alike, but a pass seldom runs twice in a row.
  // One thread finishes with an op, and all that it holds, before it goes to the next.
  const Node *outer = &node;
  while (!isWithin(last, *outer))
    outer = outer->parent;
  return score + 0.01 * depthOf(*outer);
}

Node *ModuleTree::mostDue(llvm::ArrayRef<Node *> candidates, Occasion occasion) const {
  const Node &leader = leaderOf(candidates);
  return *std::ranges::max_element(candidates, {},
                                   [&](Node *node) { return dueness(*node, leader, occasion); });
}

bool ModuleTree::isAnyDue(llvm::ArrayRef<Node *> candidates, Occasion occasion) const {
  if (candidates.empty() || !last->parent)
    return false;
  const Node &leader = leaderOf(candidates), &visited = outermost(last);
  return llvm::any_of(candidates, [&](const Node *node) {
    const Node &outer = outermost(node);
    return (!outer.hasEvents() && outer.op.name == visited.op.name) ||
           dueness(*node, leader, occasion) >= kDue;
  });
}

ModuleTree::Match ModuleTree::find(const PrintedOp &op, Occasion occasion,
                                   llvm::function_ref<bool(const Node &)> allows) {
  // One thread runs many passes in a row on one op.
  if (last->parent && !last->hadNamesakes && unsplit.empty() && last->op.isNamedAs(op))
    return {last};
  Group &group = groupOf(op);
  if (group.nodes.size() <= 1)
    return {group.nodes.empty() || !group.nodes[0]->op.isNamedAs(op) ? nullptr : group.nodes[0]};

  bool agree = true;
  llvm::SmallVector<Node *> candidates;
  if (allows)
    llvm::copy_if(group.nodes, std::back_inserter(candidates), [&](Node *n) { return allows(*n); });
  if (candidates.empty() || candidates.size() > kMaxCompared)
    candidates.assign(shortlist(group, op, agree));
  llvm::erase_if(candidates, [&](Node *node) { return !node->op.isNamedAs(op); });
  if (candidates.size() <= 1)
    return {candidates.empty() ? nullptr : candidates.front(), !agree};
  // The index has them in no particular order.
  std::ranges::sort(candidates, {}, [](Node *node) { return node->serial; });

  const Node &leader = leaderOf(candidates);
  Node *best = nullptr;
  double bestScore = 0;
  bool bestIsSame = false;
  for (Node *node : candidates) {
    bool same = shows(*node, op, nullptr);
    double score =
        (same ? 1.25 : similarity(sampleOf(*node), op.text)) + dueness(*node, leader, occasion);
    if (!best || score > bestScore)
      std::tie(best, bestScore, bestIsSame) = std::tuple(node, score, same);
  }
  if (group.nodes.size() > kMaxCompared)
    group.lastChosen = llvm::find(group.nodes, best) - group.nodes.begin();
  return {best, !bestIsSame && !(best == last && isAwaited(*best, occasion))};
}

} // namespace passlens::logs
