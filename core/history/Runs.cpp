#include "core/history/Runs.h"

namespace passlens::history {
namespace {

using ir::kNone;
using ir::OpId;

/// An op that is in another block than the one before it.
struct Border {
  OpId op;
  /// How much deeper it is.
  int descent;
};

std::vector<Border> findBorders(const ir::Document &document, OpRun run) {
  std::vector<Border> borders;
  for (OpId op = run.begin + 1; op < run.end; ++op) {
    if (document.ops[op].block == document.ops[op - 1].block)
      continue;
    int descent = 1;
    for (OpId outer = op - 1; outer != document.ops[op].parent; outer = document.ops[outer].parent)
      --descent;
    borders.push_back({op, descent});
  }
  return borders;
}

/// Takes what is before the two ops off `rest`.
void cut(RunPair &rest, OpId old, OpId op, std::vector<RunPair> &pieces) {
  pieces.push_back({{rest.gone.begin, old}, {rest.made.begin, op}});
  rest.gone.begin = old;
  rest.made.begin = op;
}

} // namespace

std::vector<RunPair> cutAtBlocks(const ir::Document &before, const ir::Document &after,
                                 const diff::Matching &matching, RunPair runs) {
  std::vector<RunPair> functions;
  for (OpId op = runs.made.begin; op < runs.made.end; ++op) {
    OpId old = matching.after.ops[op].partner;
    if (after.ops[op].symbol.empty() || old == kNone || !runs.gone.contains(old))
      continue;
    cut(runs, old, op, functions);
    if (OpId oldEnd = before.ops[old].subtreeEnd, end = after.ops[op].subtreeEnd;
        oldEnd <= runs.gone.end && end <= runs.made.end) {
      cut(runs, oldEnd, end, functions);
      op = end - 1;
    }
  }
  functions.push_back(runs);

  std::vector<RunPair> pieces;
  for (RunPair rest : functions) {
    std::vector<Border> left = findBorders(before, rest.gone),
                        right = findBorders(after, rest.made);
    if (std::ranges::equal(left, right, {}, &Border::descent, &Border::descent))
      for (size_t index = 0; index < left.size(); ++index)
        cut(rest, left[index].op, right[index].op, pieces);
    pieces.push_back(rest);
  }
  std::erase_if(pieces,
                [](RunPair piece) { return piece.gone.size() == 0 || piece.made.size() == 0; });
  return pieces;
}

} // namespace passlens::history
