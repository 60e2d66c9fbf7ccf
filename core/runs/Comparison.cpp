#include "core/runs/Comparison.h"

#include "core/diff/Sequence.h"
#include "core/history/StepLinks.h"
#include "core/ir/Syntax.h"
#include "core/support/Errors.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"

namespace passlens {
namespace {

std::vector<uint64_t> passKeys(const TraceView &run) {
  std::vector<uint64_t> keys;
  for (const auto &step : llvm::drop_begin(run.steps))
    keys.push_back(llvm::xxh3_64bits(step->pass.label()));
  return keys;
}

std::vector<AlignedStep> align(const TraceView &left, const TraceView &right) {
  std::vector<AlignedStep> rows(1);
  auto add = [&](bool leftRuns, bool rightRuns) {
    rows.push_back(
        {rows.back().left + leftRuns, rows.back().right + rightRuns, leftRuns, rightRuns});
  };
  // Passes that change the IR at the same place are taken for one pass under two names.
  auto addUnpaired = [&](size_t lastLeft, size_t lastRight) {
    while (rows.back().left < lastLeft || rows.back().right < lastRight) {
      bool hasLeft = rows.back().left < lastLeft, hasRight = rows.back().right < lastRight;
      if (hasLeft && !left.steps[rows.back().left + 1]->changed)
        add(true, false);
      else if (hasRight && !right.steps[rows.back().right + 1]->changed)
        add(false, true);
      else
        add(hasLeft, hasRight);
    }
  };
  std::vector<uint64_t> leftKeys = passKeys(left), rightKeys = passKeys(right);
  for (diff::Pair pair : diff::commonSubsequence(leftKeys, rightKeys)) {
    // Of a pass that one run repeats, it is the first run that gets the same IR.
    auto earliest = [&](llvm::ArrayRef<uint64_t> keys, size_t from) {
      return llvm::find(keys.drop_front(from), leftKeys[pair.before]) - keys.begin();
    };
    addUnpaired(earliest(leftKeys, rows.back().left), earliest(rightKeys, rows.back().right));
    add(true, true);
  }
  addUnpaired(left.steps.size() - 1, right.steps.size() - 1);
  return rows;
}

/// What of `snapshot` can be compared with `other`.
llvm::Expected<diff::UnitText> readComparable(const Snapshot &snapshot, const Snapshot &other) {
  bool isWhole = !history::hasGaps(snapshot) && !history::hasGaps(other);
  llvm::StringSet<> shared;
  if (!isWhole)
    for (const Snapshot::UnitPtr &unit : other.units())
      if (unit->kind == UnitKind::Op)
        shared.insert(ir::decodeEscapes(unit->symbol));

  diff::UnitText result;
  uint32_t lines = 0;
  for (const Snapshot::UnitPtr &unit : snapshot.units()) {
    bool isOp = unit->kind == UnitKind::Op;
    if (!isWhole && unit->kind != UnitKind::Aliases &&
        !(isOp && shared.contains(ir::decodeEscapes(unit->symbol))))
      continue;
    auto text = snapshot.text(*unit, Literals::Folded);
    if (!text)
      return text.takeError();
    result.text += *text;
    if (isOp)
      result.units.push_back({lines, unit->lineCount, unit->hash});
    lines += unit->lineCount;
  }
  // Aliases alone are no IR.
  return isWhole || !result.units.empty() ? result : diff::UnitText{};
}

/// The lines of its ops; or nothing if it lacks some, or may have lines that are comments.
std::optional<size_t> opLines(const Snapshot &snapshot) {
  size_t lines = 0;
  const Unit *longest = nullptr;
  for (const Snapshot::UnitPtr &unit : snapshot.units())
    if (unit->kind == UnitKind::Op) {
      lines += unit->lineCount;
      longest = longest && longest->lineCount >= unit->lineCount ? longest : unit.get();
    }
  if (!longest || history::hasGaps(snapshot))
    return std::nullopt;
  // Only a log can have been printed with flags that add comments.
  auto text = longest->ops ? std::string()
                           : llvm::expectedToOptional(snapshot.text(*longest, Literals::Folded));
  return text && !llvm::StringRef(*text).contains("  // %") ? std::optional(lines) : std::nullopt;
}

/// Once the runs `haveParted`, another number of lines is proof enough, which saves most diffs.
llvm::Expected<bool> haveSameIr(const Step &left, const Step &right, bool haveParted) {
  std::shared_ptr<const Snapshot> one, other;
  if (llvm::Error error = left.snapshot().moveInto(one))
    return error;
  if (llvm::Error error = right.snapshot().moveInto(other))
    return error;
  if (one->sameAs(*other))
    return true;
  if (haveParted)
    if (auto lines = opLines(*one), others = opLines(*other); lines && others && lines != others)
      return false;
  auto change = diffAcrossRuns(left, right);
  if (!change)
    return change.takeError();
  // A module that is rebuilt from a log can keep aliases that it no longer uses.
  return history::isRecorded(*one, *other) ? change->empty() : change->counts().total() == 0;
}

bool isUnfinished(const TraceView &run) {
  return run.steps.size() < run.info->plan.size() && !run.failure();
}

std::string withOptions(const PassInfo &pass) {
  return pass.options.empty() ? pass.label() : pass.label() + "{" + pass.options + "}";
}

} // namespace

llvm::Expected<diff::Diff> diffAcrossRuns(const Step &left, const Step &right) {
  std::shared_ptr<const Snapshot> one, other;
  diff::UnitText before, after;
  if (llvm::Error error = left.snapshot().moveInto(one))
    return error;
  if (llvm::Error error = right.snapshot().moveInto(other))
    return error;
  if (llvm::Error error = readComparable(*one, *other).moveInto(before))
    return error;
  if (llvm::Error error = readComparable(*other, *one).moveInto(after))
    return error;
  if (!other->redefinedResources(*one).empty())
    before.units.clear();
  return diff::Diff(std::move(before), std::move(after));
}

llvm::Expected<Comparison> compareRuns(const TraceView &left, const TraceView &right,
                                       const std::stop_token &stop) {
  if (left.steps.empty() || right.steps.empty())
    return makeError("the {0} run has no steps", left.steps.empty() ? "first" : "second");
  Comparison result{align(left, right)};
  // What only one run has done so far is no difference.
  while ((isUnfinished(left) && !result.rows.back().leftRuns) ||
         (isUnfinished(right) && !result.rows.back().rightRuns))
    result.rows.pop_back();
  result.isUnfinished = isUnfinished(left) || isUnfinished(right);
  bool sameIr = true;
  for (auto [index, row] : llvm::enumerate(result.rows)) {
    if (stop.stop_requested())
      return makeError("cancelled");
    const Step &one = *left.steps[row.left], &other = *right.steps[row.right];
    if (index == 0 || (row.leftRuns && one.changed) || (row.rightRuns && other.changed))
      if (llvm::Error error =
              haveSameIr(one, other, result.firstDifference.has_value()).moveInto(sameIr))
        return error;
    row.same = sameIr && one.status == other.status;
    if (!row.same && !result.firstDifference)
      result.firstDifference = index;
  }
  return result;
}

std::string nameRow(const AlignedStep &row, const TraceView &left, const TraceView &right) {
  const PassInfo &one = left.steps[row.left]->pass, &other = right.steps[row.right]->pass;
  if (!row.leftRuns || !row.rightRuns)
    return (row.leftRuns ? one : other).label();
  if (row.left == 0 || withOptions(one) == withOptions(other))
    return one.label();
  return withOptions(one) + " | " + withOptions(other);
}

} // namespace passlens
