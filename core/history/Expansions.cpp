// A beam search that takes one new op at a time, and keeps the best way to each gone op.

#include "core/history/Expansions.h"

#include "core/history/Origins.h"
#include "core/ir/OpText.h"
#include "core/ir/ValueTypes.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace passlens::history {
namespace {

using ir::kNone;
using ir::OpId;

/// Scores for putting a new op into an expansion, and for ending an expansion with it.
constexpr int kReplaces = 4, kNamesake = 3, kSharesInput = 2, kForeignInput = -6, kSplitsBody = -8;
constexpr int kSameType = 2, kOtherType = -3, kLeafResult = -4;
/// For a namesake after the first op, for one at the end, and for a second op from a constant.
constexpr int kNamesakeAgain = 1, kEndsAlike = 3, kGrowsConstant = -4;
/// For each value that an expansion hands to later ops, beyond the results of its op.
constexpr int kLeak = -3;
/// For a gone op that left nothing, and for falling behind the best way.
constexpr int kSkipped = -8, kMargin = 30;
constexpr size_t kBeam = 16, kInputs = 8, kLookBack = 64, kSkips = 3, kFreeSkips = 32;

/// A dialect conversion puts its casts wherever it likes, so they are looked through.
OpId definerOf(const ir::Document &document, ir::ValueId value) {
  constexpr int kLongestChain = 4;
  for (int casts = 0; casts < kLongestChain && isCast(document.ops[document.ownerOf(value)].name);
       ++casts) {
    auto operands = ir::operandsOf(document, document.ownerOf(value));
    if (operands.size() != 1 || operands.front() == kNone)
      break;
    value = operands.front();
  }
  return document.ownerOf(value);
}

struct Facts {
  Facts(const ir::Document &document, OpId op) {
    for (ir::ValueId value : ir::operandsOf(document, op))
      if (value != kNone && inputs.size() < kInputs)
        inputs.push_back(definerOf(document, value));
    ir::RefId first = document.ops[op].firstRef;
    if (hasResults(document, op) && document.refs[first].kind == ir::RefKind::ValueDefinition)
      type = ir::typeOf(document, document.refs[first].target);
    for (ir::RefId id : document.refsOf(op)) {
      const ir::Ref &ref = document.refs[id];
      if (ref.kind != ir::RefKind::ValueDefinition ||
          document.values[ref.target].kind != ir::ValueKind::Result)
        break;
      usedResults += document.usesOf(ref.target).empty() ? 0 : static_cast<int>(ref.element);
      for (ir::RefId use : document.usesOf(ref.target))
        lastUser = std::max(lastUser, document.refs[use].op);
    }
  }

  /// The ops whose results or arguments it uses.
  llvm::SmallVector<OpId, 4> inputs;
  std::string type;
  int usedResults = 0;
  OpId lastUser = 0;
};

class Aligner {
public:
  Aligner(const ir::Document &before, const ir::Document &after, const diff::Matching &matching,
          llvm::ArrayRef<OpId> known, OpRun gone, OpRun made)
      : before(before), after(after), matching(matching), known(known), gone(gone), made(made) {
    for (OpId op = gone.begin; op < gone.end; ++op)
      goneFacts.emplace_back(before, op);
    for (OpId op = made.begin; op < made.end; ++op)
      madeFacts.emplace_back(after, op);
    // A cast only passes a value on.
    for (OpId op = made.begin; op < made.end; ++op) {
      Facts &cast = madeFacts[op - made.begin];
      if (!isCast(after.ops[op].name))
        continue;
      if (cast.inputs.size() == 1 && made.contains(cast.inputs.front())) {
        OpId &lastUser = madeFacts[cast.inputs.front() - made.begin].lastUser;
        lastUser = std::max(lastUser, cast.lastUser);
      }
      cast.lastUser = 0;
    }
  }

  std::vector<OpId> run() {
    states.push_back({kNone, kNone, 0, made.begin});
    size_t beam = 0;
    for (OpId op = made.begin; op < made.end; ++op) {
      for (size_t state = beam; state < states.size(); ++state)
        extend(state, op);
      beam = states.size();
      keepBest();
    }
    auto finalScore = [&](const State &state) {
      if (state.old == kNone)
        return state.score;
      return state.score + closing(made.end - 1, state.old) + leaks(state, made.end - 1) +
             kSkipped * static_cast<int64_t>(gone.end - 1 - state.old);
    };
    uint32_t state = std::ranges::max_element(states.begin() + beam, states.end(), {}, finalScore) -
                     states.begin();
    std::vector<OpId> origins(made.size());
    for (OpId &origin : llvm::reverse(origins)) {
      origin = states[state].old;
      state = states[state].previous;
    }
    return origins;
  }

private:
  struct State {
    OpId old;
    uint32_t previous;
    int64_t score;
    /// The first op of the expansion of `old`.
    OpId first;
  };

  /// What an input of `op` stands for on the way that led to `state`, or kNone.
  OpId originOf(OpId input, OpId op, uint32_t state) const {
    if (!made.contains(input))
      return known[input];
    if (input >= op || op - input > kLookBack)
      return kNone;
    for (OpId at = op - 1; at > input; --at)
      state = states[state].previous;
    return states[state].old;
  }

  void extend(uint32_t index, OpId op) {
    const State state = states[index];
    if (isCast(after.ops[op].name))
      return candidates.push_back({state.old, index, state.score, state.first});
    llvm::SmallVector<std::pair<OpId, bool>, kInputs> inputs;
    for (OpId input : madeFacts[op - made.begin].inputs)
      if (OpId origin = originOf(input, op, index); origin != kNone)
        inputs.emplace_back(origin, isConstant(input));
    auto offer = [&](OpId old, int64_t score) {
      score += matching.after.ops[op].partner == old ? kReplaces : 0;
      score += !areAlike(op, old) ? 0 : old == state.old ? kNamesakeAgain : kNamesake;
      score += old == state.old && isLiteral(old) ? kGrowsConstant : 0;
      for (auto [origin, constant] : inputs)
        if (llvm::is_contained(goneFacts[old - gone.begin].inputs, origin))
          score += kSharesInput;
        else if (origin != old && !constant)
          score += kForeignInput;
      auto rival = std::ranges::find(candidates, old, &State::old);
      State next{old, index, score, old == state.old ? state.first : op};
      if (rival == candidates.end())
        candidates.push_back(next);
      else if (score > rival->score)
        *rival = next;
    };

    int64_t score = state.score;
    OpId next = gone.begin;
    if (state.old != kNone) {
      offer(state.old, score);
      score += closing(op - 1, state.old) + leaks(state, op - 1);
      next = state.old + 1;
    }
    bool inNewBody = made.contains(after.ops[op].parent);
    // Constants and casts are often folded away, many in a row.
    for (size_t skips = 0, tried = 0; next < gone.end && skips <= kSkips && tried < kFreeSkips;
         ++next, ++tried) {
      offer(next, score + (inNewBody && !gone.contains(before.ops[next].parent) ? kSplitsBody : 0));
      if (!isLiteral(next) && !isCast(before.ops[next].name)) {
        score += kSkipped;
        ++skips;
      }
    }
  }

  /// How well an expansion that ends with `last` gives the result of `old`.
  int closing(OpId last, OpId old) const {
    if (!gone.contains(before.ops[old].parent))
      while (made.contains(after.ops[last].parent) &&
             after.ops[after.ops[last].parent].subtreeEnd <= after.ops[last].subtreeEnd)
        last = after.ops[last].parent;
    const Facts &result = madeFacts[last - made.begin], &wanted = goneFacts[old - gone.begin];
    int score = result.inputs.empty() && !wanted.inputs.empty() ? kLeafResult : 0;
    score += areAlike(last, old) ? kEndsAlike : 0;
    if (result.type.empty() || wanted.type.empty())
      return score;
    if (result.type == wanted.type)
      return score + kSameType;
    // Types of another kind have been converted, and tell nothing.
    return score + (result.type.substr(0, 3) == wanted.type.substr(0, 3) ? kOtherType : 0);
  }

  /// Constants are left out, as they are shared.
  int leaks(const State &state, OpId last) const {
    if (before.ops[state.old].firstRegion != kNone)
      return 0;
    int live = 0;
    for (OpId op = last - std::min<OpId>(last - state.first, kLookBack - 1); op <= last; ++op)
      if (const Facts &facts = madeFacts[op - made.begin];
          facts.lastUser > last && !facts.inputs.empty())
        ++live;
    return kLeak * std::max(0, live - goneFacts[state.old - gone.begin].usedResults);
  }

  bool isLiteral(OpId old) const { return before.ops[old].name.ends_with_insensitive("constant"); }
  bool isConstant(OpId op) const { return ir::operandsOf(after, op).empty(); }

  bool areAlike(OpId op, OpId old) const {
    return soundAlike(after.ops[op].name, before.ops[old].name);
  }

  void keepBest() {
    llvm::sort(candidates, [](const State &a, const State &b) {
      return std::tie(b.score, a.old) < std::tie(a.score, b.old);
    });
    for (const State &state : llvm::ArrayRef(candidates).take_front(kBeam))
      if (state.score + kMargin >= candidates.front().score)
        states.push_back(state);
    candidates.clear();
  }

  const ir::Document &before, &after;
  const diff::Matching &matching;
  llvm::ArrayRef<OpId> known;
  const OpRun gone, made;
  std::vector<Facts> goneFacts, madeFacts;
  /// The beams of all the new ops so far, one after another.
  std::vector<State> states;
  std::vector<State> candidates;
};

} // namespace

std::vector<OpId> alignExpansions(const ir::Document &before, const ir::Document &after,
                                  const diff::Matching &matching, llvm::ArrayRef<OpId> known,
                                  OpRun gone, OpRun made) {
  return Aligner(before, after, matching, known, gone, made).run();
}

} // namespace passlens::history
