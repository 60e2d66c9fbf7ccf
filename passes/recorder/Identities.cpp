#include "passes/recorder/Identities.h"

#include "mlir/IR/Operation.h"

namespace passlens::recorder {

/// Says that `listed` is the op `id`, if that is not yet accounted for and has the same name.
bool Identities::claim(OpId id, ListedOp &listed) {
  Record &known = record(id);
  if (known.step != step - 1 || known.name != listed.op->getName())
    return false;
  known.step = step;
  known.address = listed.op;
  known.shape = listed.shape;
  listed.id = id;
  return true;
}

Identities::Merges Identities::update(llvm::MutableArrayRef<ListedOp> ops) {
  ++step;
  std::vector<Stranger> strangers;
  for (ListedOp &listed : ops) {
    mlir::Location location = listed.op->getLoc();
    OpId id = tags.owner(location);
    if (id && record(id).address == listed.op && record(id).tag == location && claim(id, listed))
      continue;
    LocationTags::Resolved resolved = tags.resolve(location);
    // A block argument can keep the tag of an op that is long gone.
    llvm::erase_if(resolved.ops, [&](OpId source) { return record(source).step < step - 1; });
    strangers.push_back({&listed, std::move(resolved)});
  }

  Merges merges;
  if (!strangers.empty())
    claimByAddress(strangers);
  for (const Stranger &stranger : strangers)
    settle(stranger, merges);
  previousIds.resize(ops.size());
  llvm::transform(ops, previousIds.begin(), [](const ListedOp &listed) { return listed.id; });
  return merges;
}

/// Finds the ops that were only given another location: inlined ones, and hoisted constants.
void Identities::claimByAddress(llvm::ArrayRef<Stranger> strangers) {
  llvm::DenseMap<mlir::Operation *, OpId> missing;
  for (OpId id : previousIds)
    if (record(id).step != step)
      missing[record(id).address] = id;
  for (const auto &[listed, location] : strangers) {
    OpId id = missing.lookup(listed->op);
    if (id && (location.ops.empty() ? record(id).shape == listed->shape
                                    : llvm::is_contained(location.ops, id)))
      claim(id, *listed);
  }
}

void Identities::settle(const Stranger &stranger, Merges &merges) {
  ListedOp &listed = *stranger.listed;
  mlir::Operation *op = listed.op;
  const auto &[plain, sources] = stranger.location;
  OpId source = sources.empty() ? 0 : sources.front();
  // An op that was rebuilt under its name, as in outlining or a change of types, is the same op.
  bool isNew = !listed.id && !(source && claim(source, listed));
  if (isNew) {
    listed.id = records.size() + 1;
    records.push_back(
        {op, op->getName(), listed.shape, tags.make(plain, listed.id), plain, source, step});
  }

  Record &known = record(listed.id);
  if (known.plain != plain) {
    known.plain = plain;
    known.tag = tags.make(plain, listed.id);
  }
  op->setLoc(known.tag);
  for (OpId other : llvm::drop_begin(sources, isNew && source))
    if (other != listed.id)
      merges.emplace_back(listed.id, other);
}

} // namespace passlens::recorder
