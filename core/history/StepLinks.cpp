#include "core/history/StepLinks.h"

#include "core/history/Inlining.h"
#include "core/history/Origins.h"
#include "core/ir/OpText.h"
#include "core/trace/Reading.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace passlens::history {
namespace {

using ir::kNone;

/// The recorded ops of a snapshot, read only as far as they are needed.
class RecordedOps {
public:
  RecordedOps(const Snapshot &snapshot, std::function<bool(uint32_t line)> isUntouched)
      : snapshot(snapshot), isUntouched(std::move(isUntouched)) {}

  llvm::Error read(bool untouched) {
    for (size_t unit = 0; unit < snapshot.units().size(); ++unit) {
      if (isUntouched(static_cast<uint32_t>(snapshot.linesBefore(unit))) != untouched)
        continue;
      auto table = readUnitOps(snapshot, unit, Locations::Skip);
      if (!table)
        return table.takeError();
      for (const OpRecord &op : table->ops)
        if (op.line < snapshot.lineCount())
          ops.push_back(op);
    }
    return llvm::Error::success();
  }

  /// kNone if the snapshot lacks it.
  llvm::Expected<uint32_t> lineOf(OpId id) {
    uint32_t line = lineAmongRead(id);
    if (line != kNone || id == 0 || std::exchange(readAll, true))
      return line;
    if (llvm::Error error = read(/*untouched=*/true))
      return error;
    return lineAmongRead(id);
  }

  uint32_t lineAmongRead(OpId id) {
    if (indexed < ops.size())
      lines.reserve(ops.size());
    for (; indexed < ops.size(); ++indexed)
      lines[ops[indexed].id] = ops[indexed].line;
    return lines.lookup_or(id, kNone);
  }

  std::vector<OpRecord> ops;

private:
  const Snapshot &snapshot;
  std::function<bool(uint32_t)> isUntouched;
  llvm::DenseMap<uint64_t, uint32_t> lines;
  size_t indexed = 0;
  bool readAll = false;
};

/// By op: whether it is in a symbol that the other side does not show at all.
std::vector<bool> findNewSymbols(const ir::Document &document, const diff::Links &links) {
  std::vector<bool> isNew(document.ops.size());
  for (auto [id, op] : llvm::enumerate(document.ops))
    isNew[id] =
        op.symbol.empty() ? op.parent == kNone || isNew[op.parent] : links.ops[id].partner == kNone;
  return isNew;
}

} // namespace

Edit editOf(const ir::Document &before, const diff::Matching &matching, ir::OpId op) {
  const diff::Link &link = matching.before.ops[op];
  Edit edit{link.modified, link.moved};
  for (ir::RegionId region : before.regionsOf(op))
    for (ir::BlockId block : before.blocksOf(region))
      edit.modified |= matching.before.blocks[block].modified;
  return edit;
}

UntouchedLines::UntouchedLines(const Snapshot &before, const Snapshot &after, bool recorded) {
  if (!after.redefinedResources(before).empty())
    return;
  // Equal text can hold other identities, but a shared unit cannot.
  auto keyOf = [&](const Unit &unit) -> uint64_t {
    return recorded ? reinterpret_cast<uintptr_t>(&unit) : unit.hash >> 1;
  };
  llvm::DenseMap<uint64_t, llvm::SmallVector<uint32_t, 1>> places(after.units().size());
  for (size_t index = after.units().size(); index-- > 0;)
    if (after.units()[index]->kind == UnitKind::Op)
      places[keyOf(*after.units()[index])].push_back(index);
  for (auto [index, unit] : llvm::enumerate(before.units())) {
    auto found = places.find(keyOf(*unit));
    if (unit->kind != UnitKind::Op || found == places.end() || found->second.empty())
      continue;
    uint32_t partner = found->second.pop_back_val();
    if (after.units()[partner]->lineCount == unit->lineCount)
      runs.push_back({static_cast<uint32_t>(before.linesBefore(index)),
                      static_cast<uint32_t>(after.linesBefore(partner)), unit->lineCount});
  }
  runsByAfter = runs;
  std::ranges::sort(runsByAfter, {}, &Run::after);
}

uint32_t UntouchedLines::forward(uint32_t line) const {
  auto run = llvm::partition_point(runs, [&](Run r) { return r.before + r.count <= line; });
  return run == runs.end() || line < run->before ? kNone : run->after + line - run->before;
}

uint32_t UntouchedLines::backward(uint32_t line) const {
  auto run = llvm::partition_point(runsByAfter, [&](Run r) { return r.after + r.count <= line; });
  return run == runsByAfter.end() || line < run->after ? kNone : run->before + line - run->after;
}

bool isRecorded(const Snapshot &before, const Snapshot &after) {
  auto hasTable = [](const Snapshot::UnitPtr &unit) { return unit->ops != 0; };
  return llvm::any_of(before.units(), hasTable) && llvm::any_of(after.units(), hasTable);
}

bool hasGaps(const Snapshot &snapshot) {
  return llvm::any_of(snapshot.units(), [](const Snapshot::UnitPtr &unit) {
    return unit->kind == UnitKind::Unknown;
  });
}

llvm::Expected<std::vector<Link>> readLinks(const Snapshot &before, const Snapshot &after,
                                            const UntouchedLines &untouched, const Step &step) {
  RecordedOps given(before, [&](uint32_t line) { return untouched.forward(line) != kNone; });
  RecordedOps result(after, [&](uint32_t line) { return untouched.backward(line) != kNone; });
  for (RecordedOps *side : {&given, &result})
    if (llvm::Error error = side->read(/*untouched=*/false))
      return error;

  std::vector<Link> links;
  links.reserve(result.ops.size());
  for (const OpRecord &op : result.ops) {
    Link link{given.lineAmongRead(op.id), op.line};
    if (link.before == kNone) {
      link.relation = Relation::MadeFrom;
      if (llvm::Error error = given.lineOf(op.origin).moveInto(link.before))
        return error;
    }
    if (link.before != kNone)
      links.push_back(link);
  }
  for (auto [op, source] : step.merges) {
    Link link{.relation = Relation::MergedFrom};
    if (llvm::Error error = given.lineOf(source).moveInto(link.before))
      return error;
    if (llvm::Error error = result.lineOf(op).moveInto(link.after))
      return error;
    if (link.before != kNone && link.after != kNone)
      links.push_back(link);
  }
  return links;
}

llvm::Expected<std::vector<Link>> inferLinks(const Snapshot &before, const Snapshot &after,
                                             const UntouchedLines &untouched) {
  auto given = Excerpt::read(
      before, [&](size_t unit) { return untouched.forward(before.linesBefore(unit)) == kNone; });
  if (!given)
    return given.takeError();
  auto result = Excerpt::read(
      after, [&](size_t unit) { return untouched.backward(after.linesBefore(unit)) == kNone; });
  if (!result)
    return result.takeError();

  diff::Matching matching = diff::matchOps(given->document(), result->document());
  std::vector<ir::OpId> origins = inferOrigins(given->document(), result->document(), matching);
  bool incomplete = hasGaps(before);
  std::vector<bool> inNewSymbol = findNewSymbols(result->document(), matching.after);
  // As for the recorder, the first op that is made from a gone one under its name is that op.
  // Constants are too alike for that.
  llvm::DenseSet<ir::OpId> rebuilt;
  auto isRebuilt = [&](ir::OpId old, ir::OpId op) {
    return !matching.before.ops[old].survives() &&
           given->document().ops[old].name == result->document().ops[op].name &&
           !ir::operandsOf(result->document(), op).empty() && rebuilt.insert(old).second;
  };
  std::vector<Link> links;
  for (auto [op, origin] : llvm::enumerate(origins)) {
    if (origin == kNone)
      continue;
    if (matching.after.ops[op].survives())
      links.push_back({given->lineOf(origin), result->lineOf(op), Relation::Same,
                       editOf(given->document(), matching, origin)});
    else if (isRebuilt(origin, op))
      links.push_back(
          {given->lineOf(origin), result->lineOf(op), Relation::Same, {.modified = true}});
    else if (!incomplete || !inNewSymbol[op])
      links.push_back({given->lineOf(origin), result->lineOf(op), Relation::MadeFrom});
  }
  if (llvm::Error error = traceCopiesToCallees(before, *given, *result, links))
    return error;
  return links;
}

} // namespace passlens::history
