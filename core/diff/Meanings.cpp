#include "core/diff/Meanings.h"

#include "core/diff/Ballot.h"
#include "core/diff/Sequence.h"
#include "core/ir/SymbolTable.h"

#include "llvm/ADT/StringMap.h"

#include <numeric>

namespace passlens::diff {
namespace {

using ir::kNone;
using ir::OpId;

struct Signature {
  uint64_t resultCount = 0;
  llvm::SmallVector<llvm::StringRef> argumentTypes;
};

Signature signatureOf(const OpIndex &side, Node node) {
  Signature signature;
  for (ir::RefId id : side.refsOf(node)) {
    const ir::Ref &ref = side.document.refs[id];
    if (ref.kind != ir::RefKind::ValueDefinition)
      continue;
    if (side.document.values[ref.target].kind == ir::ValueKind::Result)
      signature.resultCount += ref.element;
    else
      signature.argumentTypes.push_back(side.document.argumentType(ref.target));
  }
  return signature;
}

/// A number that rises with the place of an operand's definition in the text.
uint64_t placeOf(const OpIndex &side, Operand operand) {
  if (operand.owner < side.opCount())
    return (2 * uint64_t{operand.owner} + 1) << 32 | operand.position;
  const ir::Block &block = side.document.blocks[operand.owner - side.opCount()];
  return uint64_t{block.firstOp} << 33 | operand.position;
}

struct Succession {
  uint64_t before, after;
  uint32_t winner;
};

/// Sorts a list that is in order but for its tail.
template <typename Entry, typename Projection>
void sortTail(std::vector<Entry> &list, Projection projection) {
  auto tail = std::ranges::is_sorted_until(list, {}, projection);
  if (tail == list.end())
    return;
  std::ranges::sort(tail, list.end(), {}, projection);
  std::vector<Entry> merged(list.size());
  std::ranges::merge(list.begin(), tail, tail, list.end(), merged.begin(), {}, projection,
                     projection);
  list = std::move(merged);
}

} // namespace

Meanings::Meanings(const Pairing &pairing)
    : pairing(pairing), beforeNumbers(pairing.before), afterNumbers(pairing.after) {
  if (findChangedDefinitions())
    findSuccessors();
  findCallArguments(pairing.before);
  findCallArguments(pairing.after);
}

/// Gives whether any value is gone.
bool Meanings::findChangedDefinitions() {
  constexpr uint8_t kAll = Label | Results | Arguments;
  const OpIndex &before = pairing.before;
  kept.resize(before.partner.size());
  for (Node a = 0; a < before.partner.size(); ++a) {
    Node b = before.partner[a];
    if (b == kNone || pairing.sameText(a, b)) {
      kept[a] = b == kNone ? 0 : kAll;
      continue;
    }
    // Only what has regions or a symbol can have arguments.
    auto isPlain = [](const OpIndex &side, OpId op) {
      return !side.hasRegions(op) && !side.hasSymbol(op);
    };
    bool replaced = a < before.opCount() && !pairing.sameName(a, b);
    kept[a] = Label | Arguments;
    if (replaced && isPlain(before, a) && isPlain(pairing.after, b))
      continue;
    Signature old = signatureOf(before, a);
    Signature now = signatureOf(pairing.after, b);
    uint8_t arguments = old.argumentTypes.size() == now.argumentTypes.size() ? Arguments : 0;
    for (size_t index = 0; arguments != 0 && index < old.argumentTypes.size(); ++index) {
      if (old.argumentTypes[index] == now.argumentTypes[index])
        continue;
      retyped.insert(Operand{a, static_cast<uint32_t>(index) | Operand::kArgument}.key());
      arguments = SomeArguments;
    }
    kept[a] = Label | arguments | (replaced || old.resultCount != now.resultCount ? 0 : Results);
  }
  return llvm::any_of(kept, [](uint8_t flags) { return flags != kAll; });
}

void Meanings::findSuccessors() {
  const OpIndex &before = pairing.before;
  const OpIndex &after = pairing.after;
  Ballot ballot;
  for (OpId a = 0; a < before.opCount(); ++a) {
    OpId b = before.partner[a];
    if (b == kNone || before.operands(a).size() != after.operands(b).size())
      continue;
    for (auto [v, w] : llvm::zip(before.operands(a), after.operands(b)))
      if (!survives(v) && !survivesAfter(w) && v.position != Operand::kLabel)
        ballot.vote(beforeNumbers.add(v), afterNumbers.add(w));
  }
  std::vector<Ballot::Result> winners = ballot.winners();
  if (winners.empty())
    return;

  // Two values that traded places may be two operands that were swapped. Unless many uses say
  // otherwise, they are not taken for successors, so that their users are shown.
  constexpr uint32_t kConvincingUses = 4;
  std::vector<Succession> successions(winners.size());
  for (uint32_t index = 0; index < winners.size(); ++index)
    successions[index] = {placeOf(before, beforeNumbers.operandOf(winners[index].before)),
                          placeOf(after, afterNumbers.operandOf(winners[index].after)), index};
  sortTail(successions, &Succession::before);
  bool inOrder = std::ranges::is_sorted(successions, {}, &Succession::after);
  if (!inOrder) {
    std::vector<uint32_t> byAfter(successions.size());
    std::iota(byAfter.begin(), byAfter.end(), 0);
    sortTail(byAfter, [&](uint32_t rank) { return successions[rank].after; });
    std::vector<Pair> ranks(successions.size());
    for (uint32_t rank = 0; rank < byAfter.size(); ++rank)
      ranks[byAfter[rank]] = {byAfter[rank], rank};
    for (Pair pair : heaviestChain(std::move(ranks)))
      winners[successions[pair.before].winner].votes = kConvincingUses;
  }
  predecessors.assign(afterNumbers.size(), kNone);
  for (auto [v, w, votes] : winners)
    if (inOrder || votes >= kConvincingUses)
      predecessors[w] = v;
}

void Meanings::findCallArguments(const OpIndex &side) {
  bool onBeforeSide = &side == &pairing.before;
  llvm::StringMap<OpId> functions;
  for (OpId op : side.containers)
    if (!side.isLinked(op) && side.hasSymbol(op))
      functions[side.op(op).symbol] = op;
  if (functions.empty())
    return;
  for (const ir::Ref &ref : side.document.refs) {
    if (ref.kind != ir::RefKind::Symbol || ref.op == kNone)
      continue;
    auto function = functions.find(ir::symbolName(side.document.text(ref.text)));
    if (function == functions.end() || function->second == ref.op)
      continue;
    // In generic syntax the entry block names the arguments.
    ir::BlockId entry = side.document.regions[side.op(function->second).firstRegion].firstBlock;
    bool inLabel = entry != kNone && !side.document.blocks[entry].label.empty();
    Operand argument{inLabel ? side.nodeOfBlock(entry) : function->second, Operand::kArgument};
    for (Operand actual : side.operands(ref.op)) {
      if (onBeforeSide)
        passed.insert({argument.key(), actual.key()});
      else if (std::optional<Operand> origin = originOf(actual))
        passed.insert({origin->key(), argument.key()});
      ++argument.position;
    }
  }
}

/// Whether they are copies of one constant, of which the diff shows one as added or removed.
bool Meanings::areEqualConstants(Operand v, Operand w) const {
  return v.isResult() && v.position == w.position && pairing.sameText(v.owner, w.owner) &&
         (!pairing.before.isLinked(v.owner) || !pairing.after.isLinked(w.owner)) &&
         pairing.before.operands(v.owner).empty() &&
         pairing.before.op(v.owner).name.ends_with_insensitive("constant");
}

bool Meanings::areEqual(Operand v, Operand w) const {
  std::optional<Operand> origin = originOf(w);
  if (origin == v || (w.isResult() && areEqualConstants(v, w)))
    return true;
  if (v.isArgument() && !pairing.before.isLinked(v.owner) && origin)
    return passed.contains({v.key(), origin->key()});
  return w.isArgument() && !pairing.after.isLinked(w.owner) && passed.contains({v.key(), w.key()});
}

} // namespace passlens::diff
