#include "core/history/Surroundings.h"

#include "core/history/Origins.h"
#include "core/ir/OpText.h"
#include "core/ir/SymbolTable.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace passlens::history {
namespace {

using ir::kNone;
using ir::OpId;

/// How many ops a search passes over, which keeps all linear.
constexpr uint32_t kReach = 64;

bool isTerminator(const ir::Document &document, OpId op) {
  const ir::Op &last = document.ops[op];
  return last.next == kNone && last.parent != kNone && last.firstRegion == kNone &&
         !hasResults(document, op);
}

class Settler {
public:
  Settler(const ir::Document &before, const ir::Document &after, const diff::Matching &matching,
          Origins &found)
      : before(before), after(after), matching(matching), origins(found.ops), clues(found.clues),
        branches(after.blocks.size(), kNone) {}

  void run() {
    for (const ir::Ref &ref : llvm::reverse(after.refs))
      if (ref.kind == ir::RefKind::Successor && ref.target != kNone)
        branches[ref.target] = ref.op;
    for (OpId op = 0; op < after.ops.size(); ++op) {
      if (!isNew(op) || clues[op] == Clue::Location)
        continue;
      if (clues[op] <= Clue::User)
        if (OpId origin = fromStructure(op); origin != kNone)
          origins[op] = origin;
      if (origins[op] == kNone)
        origins[op] = fromNeighbours(op);
      passFromTerminator(op);
    }
    followLoops();
    followSymbols();
  }

private:
  bool isNew(OpId op) const { return !matching.after.ops[op].survives(); }
  bool isGone(OpId old) const { return !matching.before.ops[old].survives(); }

  /// What tells more than the op's user, or a gone op near it.
  OpId fromStructure(OpId op) const {
    const ir::Op &made = after.ops[op];
    auto operands = ir::operandsOf(after, op);
    auto isArgumentOfParent = [&](ir::ValueId value) {
      return value != kNone && after.values[value].kind != ir::ValueKind::Result &&
             after.ownerOf(value) == made.parent;
    };
    if (made.parent != kNone && isNew(made.parent) && after.ops[made.parent].symbol.empty() &&
        (isTerminator(after, op) || llvm::any_of(operands, isArgumentOfParent)))
      return origins[made.parent];
    if (OpId wrapped = lastKeptIn(op); wrapped != kNone && clues[op] == Clue::User)
      return origins[wrapped];
    if (op == 0 || isNew(op - 1))
      return kNone;
    // It was put just after what it takes, rather than just before what takes it.
    bool followsProducer = llvm::any_of(
        operands, [&](ir::ValueId value) { return ir::producerOf(after, value) == op - 1; });
    return followsProducer && !isUsedByNext(op) && !standsForGone(op) ? origins[op - 1] : kNone;
  }

  bool isUsedByNext(OpId op) const {
    OpId next = after.ops[op].next;
    return next != kNone && llvm::any_of(ir::operandsOf(after, next), [&](ir::ValueId value) {
             return ir::producerOf(after, value) == op;
           });
  }

  bool standsForGone(OpId op) const { return origins[op] != kNone && isGone(origins[op]); }

  OpId lastKeptIn(OpId op) const {
    OpId end = after.ops[op].subtreeEnd;
    for (OpId inner = end - 1; inner > op && end - inner < kReach; --inner)
      if (after.ops[inner].parent == op && !isNew(inner))
        return inner;
    return kNone;
  }

  /// The kept op just above, if it shares an operand with one that gives nothing, as a free does.
  OpId lastUserAbove(OpId op) const {
    OpId above = op;
    while (above > 0 && op - above < kReach && isNew(above))
      --above;
    if (isNew(above) || hasResults(after, op) || after.ops[above].block != after.ops[op].block)
      return kNone;
    auto theirs = ir::operandsOf(after, above);
    auto isShared = [&](ir::ValueId value) { return llvm::is_contained(theirs, value); };
    return theirs.size() < kReach && llvm::any_of(ir::operandsOf(after, op), isShared) ? above
                                                                                       : kNone;
  }

  OpId fromNeighbours(OpId op) const {
    const ir::Op &made = after.ops[op];
    if (made.parent != kNone && isNew(made.parent) && origins[made.parent] != kNone)
      return origins[made.parent];
    if (OpId wrapped = lastKeptIn(op); wrapped != kNone)
      return origins[wrapped];
    if (OpId user = lastUserAbove(op); user != kNone)
      return origins[user];
    for (ir::ValueId value : ir::operandsOf(after, op))
      if (OpId producer = ir::producerOf(after, value);
          producer != kNone && origins[producer] != kNone)
        return origins[producer];
    // A new block is made by what made the branch to it.
    if (OpId branch = made.block == kNone ? kNone : branches[made.block];
        branch < op && isNew(branch) && after.blocks[made.block].firstOp == op)
      return origins[branch];
    if (op > 0 && isNew(op - 1))
      return origins[op - 1];
    return made.parent == kNone ? kNone : origins[made.parent];
  }

  /// A terminator is lowered by the pattern of the op that holds it.
  void passFromTerminator(OpId op) {
    OpId old = origins[op];
    if (old == kNone || !isTerminator(before, old) || !isGone(old))
      return;
    if (soundAlike(after.ops[op].name, before.ops[old].name))
      return;
    OpId holder = before.ops[old].parent;
    ir::BlockId block = after.ops[op].block;
    if (isGone(holder) && before.ops[holder].symbol.empty())
      origins[op] = holder;
    // The block for a failure goes to the end of the function, behind its return.
    else if (block != kNone && branches[block] < op && isNew(branches[block]) &&
             matching.after.blocks[block].partner == kNone && after.blocks[block].next == kNone &&
             !soundAlike(after.ops[after.blocks[block].lastOp].name, before.ops[old].name))
      origins[op] = origins[branches[block]];
  }

  /// A loop that is lowered to branches leaves a new block that takes its counter and tests it. The
  /// branches to that block, and the op that counts, come from the same loop.
  void followLoops() {
    auto loopOf = [&](ir::BlockId id) {
      const ir::Block &block = after.blocks[id];
      bool isHeader = matching.after.blocks[id].partner == kNone && block.firstRef != kNone &&
                      block.lastOp != kNone && isNew(block.firstOp) && isNew(block.lastOp) &&
                      after.regions[block.region].firstBlock != id;
      return isHeader ? origins[block.lastOp] : kNone;
    };
    for (const ir::Ref &ref : after.refs) {
      if (ref.kind != ir::RefKind::Successor || ref.target == kNone || !isNew(ref.op) ||
          clues[ref.op] == Clue::Location)
        continue;
      OpId loop = loopOf(ref.target);
      if (loop == kNone || !isGone(loop) || before.ops[loop].firstRegion == kNone)
        continue;
      origins[ref.op] = loop;
      for (ir::ValueId value : ir::operandsOf(after, ref.op))
        if (OpId step = ir::producerOf(after, value); step != kNone && counts(step, ref.target))
          origins[step] = loop;
    }
  }

  bool counts(OpId op, ir::BlockId header) const {
    auto operands = ir::operandsOf(after, op);
    return isNew(op) && clues[op] != Clue::Location && !operands.empty() &&
           operands.front() != kNone &&
           after.refs[after.values[operands.front()].definition].block == header &&
           after.values[operands.front()].position == 0;
  }

  /// A new global or function, with all that is new in it, is made for its first user.
  void followSymbols() {
    llvm::StringMap<OpId> unclaimed;
    for (auto [id, op] : llvm::enumerate(after.ops))
      if (!op.symbol.empty() && matching.after.ops[id].partner == kNone &&
          clues[id] < Clue::Location)
        unclaimed.try_emplace(op.symbol, id);
    if (unclaimed.empty())
      return;
    std::vector<bool> waits(after.ops.size());
    for (const auto &entry : unclaimed)
      waits[entry.second] = true;
    for (OpId op = 0; op < after.ops.size(); ++op)
      if (OpId parent = after.ops[op].parent; parent != kNone && waits[parent])
        waits[op] = true;
    std::vector<OpId> users;
    for (OpId op = 0; op < after.ops.size(); ++op) {
      if (waits[op] && isNew(op))
        continue;
      // Depth first, as each symbol is made when its user is.
      for (users = {op}; !users.empty();) {
        OpId user = users.back();
        users.pop_back();
        for (ir::RefId id : after.refsOf(user)) {
          if (after.refs[id].kind != ir::RefKind::Symbol || origins[user] == kNone)
            continue;
          auto found =
              unclaimed.find(ir::symbolName(after.text(after.refs[id].text).split("::").first));
          if (found == unclaimed.end() || found->second == user)
            continue;
          claim(found->second, origins[user], waits, users);
          unclaimed.erase(found);
        }
      }
    }
  }

  void claim(OpId symbol, OpId origin, std::vector<bool> &waits, std::vector<OpId> &users) {
    if (!waits[symbol])
      return;
    OpId end = after.ops[symbol].subtreeEnd;
    // What holds old ops was outlined, and its other ops have clues of their own.
    bool isOutlined = false;
    for (OpId op = symbol; op < end; ++op)
      isOutlined |= !isNew(op);
    for (OpId op = end; op-- > symbol;) {
      waits[op] = false;
      if (!isNew(op))
        continue;
      if (!isOutlined && clues[op] < Clue::Location)
        origins[op] = origin;
      users.push_back(op);
    }
  }

  const ir::Document &before, &after;
  const diff::Matching &matching;
  std::vector<OpId> &origins;
  const std::vector<Clue> &clues;
  /// By block: the first op that branches to it.
  std::vector<OpId> branches;
};

} // namespace

void settleBySurroundings(const ir::Document &before, const ir::Document &after,
                          const diff::Matching &matching, Origins &origins) {
  Settler(before, after, matching, origins).run();
}

} // namespace passlens::history
