// A pass puts new ops where the old one stood, and the last of them gives its result. So ops are
// visited from the end, each passing its origin, or an operand of that, on to its producers.

#include "core/history/Origins.h"

#include "core/history/Runs.h"
#include "core/history/Surroundings.h"
#include "core/ir/OpText.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace passlens::history {
namespace {

using ir::kNone;
using ir::OpId;

llvm::SmallVector<OpId, 4> producersOf(const ir::Document &document, OpId op) {
  llvm::SmallVector<OpId, 4> producers = ir::operandsOf(document, op);
  for (uint32_t &value : producers)
    value = ir::producerOf(document, value);
  return producers;
}

/// How many ops a search passes over, which keeps all linear.
constexpr uint32_t kReach = 64;

class Inference {
public:
  Inference(const ir::Document &before, const ir::Document &after, const diff::Matching &matching)
      : before(before), after(after), matching(matching), origins(after.ops.size(), kNone),
        clues(after.ops.size()) {}

  std::vector<OpId> run() {
    findAnchors();
    seed();
    alignRuns();
    for (OpId op = after.ops.size(); op-- > 0;) {
      if (clues[op] <= Clue::User)
        offer(op, originalOf(op), Clue::Namesake);
      if (origins[op] == kNone)
        if (OpId old = goneNear(op); old != kNone && mayComeFrom(op, old))
          origins[op] = old;
      if (origins[op] != kNone)
        passOn(op);
    }
    Origins found{std::move(origins), std::move(clues)};
    settleBySurroundings(before, after, matching, found);
    return std::move(found.ops);
  }

private:
  bool isGone(OpId old) const { return !matching.before.ops[old].survives(); }
  bool isNew(OpId op) const { return !matching.after.ops[op].survives(); }

  /// A symbol that is gone may stand next to a function that stays, but gives nothing to its body.
  bool mayComeFrom(OpId op, OpId old) const {
    OpId parent = after.ops[op].parent;
    return before.ops[old].symbol.empty() || !after.ops[op].symbol.empty() || parent == kNone ||
           isNew(parent) || !isGone(old);
  }

  void offer(OpId op, OpId origin, Clue clue) {
    if (origin != kNone && clue >= clues[op] &&
        (clue >= Clue::Location || mayComeFrom(op, origin))) {
      origins[op] = origin;
      clues[op] = clue;
    }
  }

  void findAnchors() {
    above.assign(after.ops.size(), kNone);
    below = above;
    for (OpId op = 1; op < after.ops.size(); ++op)
      above[op] = isNew(op - 1) ? above[op - 1] : matching.after.ops[op - 1].partner;
    for (OpId op = after.ops.size(); op-- > 1;)
      below[op - 1] = isNew(op) ? below[op] : matching.after.ops[op].partner;
    keptUpTo.resize(before.ops.size());
    for (OpId old = 0, kept = 0; old < before.ops.size(); ++old) {
      kept += isGone(old) ? 0 : 1;
      keptUpTo[old] = kept;
      byText[before.ops[old].fingerprint >> 1].push_back(old);
    }
  }

  /// Whether a gone op stood next to the kept ops that a new one stands between.
  bool standsInPlaceOf(OpId op, OpId old) const {
    return isGone(old) && ((above[op] != kNone && keptUpTo[old] == keptUpTo[above[op]]) ||
                           (below[op] != kNone && keptUpTo[old] + 1 == keptUpTo[below[op]]));
  }

  void seed() {
    llvm::DenseMap<uint64_t, OpId> byLocation;
    for (auto [old, op] : llvm::enumerate(before.ops))
      if (auto [entry, isFirst] = byLocation.try_emplace(op.locationFingerprint >> 1, old);
          !isFirst)
        entry->second = kNone;
    for (auto [op, link] : llvm::enumerate(matching.after.ops)) {
      if (link.survives() || (link.replaced && standsInPlaceOf(op, link.partner)))
        offer(op, link.partner, link.replaced ? Clue::Replacement : Clue::Kept);
      if (uint64_t location = after.ops[op].locationFingerprint)
        offer(op, byLocation.lookup_or(location >> 1, kNone), Clue::Location);
    }
  }

  /// Where several ops in a row are gone, which went into which is a matter of order.
  void alignRuns() {
    for (OpRun made; made.end < after.ops.size();) {
      made.begin = made.end++;
      if (!isNew(made.begin))
        continue;
      while (made.end < after.ops.size() && isNew(made.end))
        ++made.end;
      if (above[made.begin] == kNone)
        continue;
      OpRun gone{above[made.begin] + 1, above[made.begin] + 1};
      while (gone.end < before.ops.size() && isGone(gone.end))
        ++gone.end;
      if (gone.size() < 2)
        continue;
      for (RunPair piece : cutAtBlocks(before, after, matching, {gone, made}))
        align(piece);
    }
  }

  void align(RunPair runs) {
    OpRun made = runs.made;
    made.begin = endOfPacking(made);
    if (made.size() == 0)
      return;
    for (auto [index, origin] :
         llvm::enumerate(alignExpansions(before, after, matching, origins, runs.gone, made))) {
      OpId op = made.begin + index;
      offer(op, origin, isShared(op, made) ? Clue::Operand : Clue::Alignment);
    }
  }

  /// Constants are hoisted and shared, and then their users tell more than their place.
  bool isShared(OpId op, OpRun made) const {
    if (!ir::operandsOf(after, op).empty())
      return false;
    ir::RefId result = after.ops[op].firstRef;
    if (result == kNone || after.refs[result].kind != ir::RefKind::ValueDefinition)
      return true;
    return llvm::any_of(after.usesOf(after.refs[result].target), [&](ir::RefId use) {
      return !made.contains(after.refs[use].op) || after.refs[use].op - op > kReach;
    });
  }

  /// A conversion to LLVM starts a function by packing arguments, each for its first user.
  OpId endOfPacking(OpRun made) const {
    OpId end = made.begin;
    if (end == 0 || after.ops[end].parent != end - 1)
      return end;
    for (OpId op = made.begin; op < made.end; ++op) {
      if (after.ops[op].name == "llvm.mlir.poison" || after.ops[op].name == "llvm.mlir.undef")
        continue;
      auto producers = producersOf(after, op);
      if (after.ops[op].name != "llvm.insertvalue" || producers.empty() ||
          producers.front() != kNone)
        break;
      end = op + 1;
    }
    return end;
  }

  /// The nearest op of which this one could be a copy. Ops without operands repeat by chance.
  OpId originalOf(OpId op) const {
    auto found = byText.find(after.ops[op].fingerprint >> 1);
    if (found == byText.end() || above[op] == kNone || ir::operandsOf(after, op).empty())
      return kNone;
    const OpId *next = llvm::lower_bound(found->second, above[op]);
    if (next == found->second.end() || keptUpTo[*next] > keptUpTo[above[op]] + 1)
      return kNone;
    return *next;
  }

  void passOn(OpId op) {
    OpId origin = origins[op];
    auto producers = producersOf(after, op);
    if (llvm::none_of(producers, [&](OpId p) { return p != kNone && isNew(p); }))
      return;
    auto sources = producersOf(before, origin);
    bool parallel = sources.size() == producers.size() &&
                    soundAlike(after.ops[op].name, before.ops[origin].name);
    constexpr size_t kCompared = 16;
    for (auto [index, producer] : llvm::enumerate(producers)) {
      if (producer == kNone || producer >= op)
        continue;
      offer(producer, origin, Clue::User);
      llvm::StringRef name = after.ops[producer].name;
      for (OpId source : parallel ? llvm::ArrayRef(sources[index])
                                  : llvm::ArrayRef(sources).take_front(kCompared)) {
        if (source == kNone)
          continue;
        bool alike = soundAlike(name, before.ops[source].name);
        if (parallel && (name == before.ops[source].name || (alike && isGone(source))))
          offer(producer, source, Clue::Namesake);
        else if (standsInPlaceOf(producer, source) &&
                 (parallel || alike || !standsInPlaceOf(producer, origin)))
          offer(producer, source, Clue::Operand);
      }
    }
  }

  /// For an op that nothing uses, such as a store.
  OpId goneNear(OpId op) const {
    OpId next = op + 1 < after.ops.size() ? origins[op + 1] : kNone;
    bool nextIsHere = next != kNone && standsInPlaceOf(op, next);
    OpId nearest = nextIsHere ? next : kNone;
    if (!nextIsHere && below[op] != kNone && below[op] > 0 && isGone(below[op] - 1))
      nearest = below[op] - 1;
    if (nearest == kNone && above[op] != kNone && above[op] + 1 < before.ops.size() &&
        isGone(above[op] + 1))
      return above[op] + 1;
    for (OpId old = nearest; old != kNone && isGone(old) && nearest - old < kReach; --old)
      if (soundAlike(after.ops[op].name, before.ops[old].name) && !(nextIsHere && old == next))
        return old;
    return nearest;
  }

  const ir::Document &before, &after;
  const diff::Matching &matching;
  /// These four are by op of `after`, and the last two give the nearest kept ops, in `before`.
  std::vector<OpId> origins;
  std::vector<Clue> clues;
  std::vector<OpId> above, below;
  /// By op of `before`: how many ops up to it are kept.
  std::vector<uint32_t> keptUpTo;
  llvm::DenseMap<uint64_t, llvm::SmallVector<OpId, 1>> byText;
};

} // namespace

bool soundAlike(llvm::StringRef a, llvm::StringRef b) {
  constexpr size_t kShared = 3;
  if (isCast(a) || isCast(b))
    return a == b;
  a = a.substr(a.rfind('.') + 1);
  b = b.substr(b.rfind('.') + 1);
  for (size_t at = 0; at + kShared <= a.size(); ++at)
    if (b.contains(a.substr(at, kShared)))
      return true;
  return a == b;
}

std::vector<OpId> inferOrigins(const ir::Document &before, const ir::Document &after,
                               const diff::Matching &matching) {
  return Inference(before, after, matching).run();
}

} // namespace passlens::history
