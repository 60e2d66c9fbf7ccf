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
std::pair<size_t, uint32_t> placeOf(const OpIndex &side, Operand operand) {
  return {operand.owner < side.opCount()
              ? side.op(operand.owner).text.begin
              : side.document.blocks[operand.owner - side.opCount()].header.begin,
          operand.position};
}

using Succession = Ballot<uint64_t>::Result;

/// The indices of the successions, sorted by the place of one of their values.
std::vector<uint32_t> inTextOrder(const OpIndex &side, llvm::ArrayRef<Succession> successions,
                                  uint64_t Succession::*value) {
  std::vector<std::pair<size_t, uint32_t>> places;
  places.reserve(successions.size());
  for (const Succession &succession : successions)
    places.push_back(placeOf(side, Operand::fromKey(succession.*value)));
  std::vector<uint32_t> indices(places.size());
  std::iota(indices.begin(), indices.end(), 0);
  llvm::sort(indices, [&](uint32_t x, uint32_t y) { return places[x] < places[y]; });
  return indices;
}

} // namespace

Meanings::Meanings(const Pairing &pairing) : pairing(pairing) {
  findChangedDefinitions();
  findSuccessors();
  findCallArguments(pairing.before);
  findCallArguments(pairing.after);
}

void Meanings::findChangedDefinitions() {
  const OpIndex &before = pairing.before;
  changedResults.resize(before.partner.size());
  changedArguments.resize(before.partner.size());
  for (Node a = 0; a < before.partner.size(); ++a) {
    Node b = before.partner[a];
    if (b == kNone || pairing.sameText(a, b))
      continue;
    // Only what has regions or a symbol can have arguments.
    auto isPlain = [](const OpIndex &side, OpId op) {
      return !side.hasRegions(op) && !side.hasSymbol(op);
    };
    bool replaced = a < before.opCount() && !pairing.sameName(a, b);
    changedResults[a] = replaced;
    if (replaced && isPlain(before, a) && isPlain(pairing.after, b))
      continue;
    Signature old = signatureOf(before, a);
    Signature now = signatureOf(pairing.after, b);
    changedResults[a] = replaced || old.resultCount != now.resultCount;
    changedArguments[a] = old.argumentTypes.size() != now.argumentTypes.size();
    for (auto [index, types] : llvm::enumerate(llvm::zip(old.argumentTypes, now.argumentTypes)))
      if (std::get<0>(types) != std::get<1>(types))
        retyped.insert(Operand{a, static_cast<uint32_t>(index) | Operand::kArgument}.key());
  }
}

bool Meanings::survives(const OpIndex &side, Operand operand) const {
  if (operand.owner == kNone)
    return true;
  if (!side.isLinked(operand.owner))
    return false;
  if (&side == &pairing.after)
    operand.owner = side.partner[operand.owner];
  if (operand.isArgument())
    return !changedArguments[operand.owner] && !retyped.contains(operand.key());
  return !operand.isResult() || !changedResults[operand.owner];
}

void Meanings::findSuccessors() {
  const OpIndex &before = pairing.before;
  const OpIndex &after = pairing.after;
  Ballot<uint64_t> ballot;
  for (OpId a = 0; a < before.opCount(); ++a) {
    OpId b = before.partner[a];
    if (b == kNone || before.operands(a).size() != after.operands(b).size())
      continue;
    for (auto [v, w] : llvm::zip(before.operands(a), after.operands(b)))
      if (!survives(before, v) && !survives(after, w) && v.position != Operand::kLabel)
        ballot.vote(v.key(), w.key());
  }

  // Two values that traded places may be two operands that were swapped. Unless many uses say
  // otherwise, they are not taken for successors, so that their users are shown.
  constexpr uint32_t kConvincingUses = 4;
  auto winners = ballot.winners();
  std::vector<uint32_t> byBefore = inTextOrder(before, winners, &Succession::before);
  std::vector<uint32_t> afterRanks(winners.size());
  for (auto [rank, index] : llvm::enumerate(inTextOrder(after, winners, &Succession::after)))
    afterRanks[index] = rank;
  std::vector<Pair> order;
  order.reserve(winners.size());
  for (auto [rank, index] : llvm::enumerate(byBefore))
    order.emplace_back(rank, afterRanks[index]);
  for (Pair pair : heaviestChain(order))
    winners[byBefore[pair.before]].votes = kConvincingUses;
  predecessors.reserve(winners.size());
  for (auto [v, w, votes] : winners)
    if (votes >= kConvincingUses)
      predecessors[w] = Operand::fromKey(v);
}

void Meanings::findCallArguments(const OpIndex &side) {
  bool onBeforeSide = &side == &pairing.before;
  llvm::StringMap<OpId> functions;
  for (OpId op = 0; op < side.opCount(); ++op)
    if (!side.isLinked(op) && side.hasRegions(op) && side.hasSymbol(op))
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

std::optional<Operand> Meanings::originOf(Operand w) const {
  if (survives(pairing.after, w))
    return Operand{w.owner == kNone ? kNone : pairing.after.partner[w.owner], w.position};
  auto found = predecessors.find(w.key());
  return found == predecessors.end() ? std::nullopt : std::optional(found->second);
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
