#include "core/trace/Reading.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <future>

namespace passlens {
namespace {

/// Neighbouring ops mostly have neighbouring ids, so a bit for each stays in the cache.
class IdSet {
public:
  void insert(OpId id) { words[id / 64] |= uint64_t{1} << id % 64; }
  bool contains(OpId id) const { return (words.lookup(id / 64) >> id % 64 & 1) != 0; }

private:
  llvm::DenseMap<OpId, uint64_t> words;
};

struct Side {
  diff::UnitText text;
  /// With their lines in the whole snapshot.
  std::vector<OpRecord> ops;
};

llvm::Expected<Side> readSide(const Snapshot &snapshot, const Snapshot &other,
                              Unchanged unchanged) {
  Side side;
  if (llvm::Error error = snapshot.text(Literals::Folded).moveInto(side.text.text))
    return error;
  llvm::DenseSet<const Unit *> shared;
  if (unchanged == Unchanged::Skip)
    for (const Snapshot::UnitPtr &unit : other.units())
      shared.insert(unit.get());

  for (auto [index, unit] : llvm::enumerate(snapshot.units())) {
    auto firstLine = static_cast<uint32_t>(snapshot.linesBefore(index));
    if (unit->kind == UnitKind::Op && unchanged == Unchanged::Skip)
      side.text.units.push_back({firstLine, unit->lineCount, unit->hash});
    if (shared.contains(unit.get()))
      continue;
    auto table = readUnitOps(snapshot, index, Locations::Skip);
    if (!table)
      return table.takeError();
    llvm::append_range(side.ops, table->ops);
  }
  return side;
}

} // namespace

llvm::Expected<ir::DocumentPtr> readDocument(const Step &step) {
  auto text = step.text(Literals::Folded);
  if (!text)
    return text.takeError();
  return ir::Document::read(std::move(*text));
}

llvm::Expected<OpTable> readUnitOps(const Snapshot &snapshot, size_t unit, Locations locations) {
  auto table = snapshot.ops(*snapshot.units()[unit], locations);
  if (!table)
    return table.takeError();
  auto firstLine = static_cast<uint32_t>(snapshot.linesBefore(unit));
  for (OpRecord &op : table->ops)
    op.line += firstLine;
  return table;
}

llvm::Expected<diff::Diff> diffSteps(const Step &before, const Step &after, Unchanged unchanged,
                                     diff::MatchOptions options) {
  std::shared_ptr<const Snapshot> given, result;
  if (llvm::Error error = before.snapshot().moveInto(given))
    return error;
  if (llvm::Error error = after.snapshot().moveInto(result))
    return error;
  if (!result->redefinedResources(*given).empty())
    unchanged = Unchanged::Read;
  Side left, right;
  IdSet earlier;
  auto readLeft = std::async([&] {
    llvm::Error error = readSide(*given, *result, unchanged).moveInto(left);
    options.beforeIdentities.reserve(left.ops.size());
    for (const OpRecord &op : left.ops) {
      earlier.insert(op.id);
      options.beforeIdentities.push_back({op.line, op.id});
    }
    return error;
  });
  llvm::Error rightError = readSide(*result, *given, unchanged).moveInto(right);
  if (llvm::Error error = readLeft.get()) {
    // Both sides can lie in one damaged blob.
    llvm::consumeError(std::move(rightError));
    return error;
  }
  if (rightError)
    return rightError;

  // A new op goes by the tag of the one that it was made from.
  options.afterIdentities.reserve(right.ops.size());
  for (const OpRecord &op : right.ops)
    options.afterIdentities.push_back(
        {op.line, !earlier.contains(op.id) && earlier.contains(op.origin) ? op.origin : op.id});
  return diff::Diff(std::move(left.text), std::move(right.text), options);
}

llvm::Expected<uint32_t> findSameOp(const Step &step, uint32_t line, const Step &other) {
  ir::DocumentPtr before, after;
  if (llvm::Error error = readDocument(step).moveInto(before))
    return error;
  if (llvm::Error error = readDocument(other).moveInto(after))
    return error;
  ir::OpId op = before->opAtLine(line);
  if (op == ir::kNone)
    return ir::kNone;
  diff::Link link = diff::matchOps(*before, *after).before.ops[op];
  return link.survives() ? after->ops[link.partner].firstLine : ir::kNone;
}

} // namespace passlens
