// A diff's counts, and their summary in words.

#include "core/diff/Diff.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::diff {
namespace {

using ir::kNone;

/// Such as "12 arith.addf, 3 func.call, 7 others".
std::string listNames(llvm::ArrayRef<NameCounts> names, uint32_t Counts::*field) {
  constexpr size_t kListed = 3;
  std::vector<std::pair<uint32_t, llvm::StringRef>> entries;
  for (const NameCounts &name : names)
    if (name.counts.*field > 0)
      entries.emplace_back(name.counts.*field, name.name);
  llvm::sort(entries, [](const auto &a, const auto &b) {
    return std::tie(b.first, a.second) < std::tie(a.first, b.second);
  });
  std::vector<std::string> parts;
  uint32_t others = 0;
  for (auto [count, name] : entries) {
    if (parts.size() < kListed || entries.size() == kListed + 1)
      parts.push_back(llvm::formatv("{0} {1}", count, name));
    else
      others += count;
  }
  if (others > 0)
    parts.push_back(llvm::formatv("{0} others", others));
  return llvm::join(parts, ", ");
}

} // namespace

/// The scopes are ranges of lines.
void Diff::summarize(ir::Span beforeScope, ir::Span afterScope) {
  totals = {};
  byName.clear();
  llvm::StringMap<uint32_t> places;
  // By fingerprint, which tells the name and is quicker to look up.
  std::array<std::pair<uint64_t, uint32_t>, 256> recent;
  recent.fill({0, kNone});
  auto count = [&](const ir::Op &op, uint32_t Counts::*field) {
    auto &[fingerprint, place] = recent[op.fingerprint % recent.size()];
    if (place == kNone || fingerprint != op.fingerprint) {
      fingerprint = op.fingerprint;
      place = places.try_emplace(op.name, byName.size()).first->second;
      if (place == byName.size())
        byName.push_back({op.name.empty() ? "unknown" : op.name.str()});
    }
    ++(totals.*field);
    ++(byName[place].counts.*field);
  };
  // Arguments and blocks are parts of the op that holds them.
  std::vector<bool> changedBlocks(before->ops.size());
  for (auto [block, link] : llvm::enumerate(links.before.blocks))
    if (link.modified)
      changedBlocks[before->parentOf(block)] = true;

  for (auto [op, link, blocksChanged] : llvm::zip(before->ops, links.before.ops, changedBlocks)) {
    bool changed = !link.survives() || link.modified || link.moved || blocksChanged;
    if (!changed || !(beforeScope.contains(op.firstLine) ||
                      (link.survives() && afterScope.contains(after->ops[link.partner].firstLine))))
      continue;
    if (!link.survives())
      count(op, &Counts::removed);
    if (link.survives() && (link.modified || blocksChanged))
      count(op, &Counts::modified);
    if (link.survives() && link.moved)
      count(op, &Counts::moved);
  }
  for (auto [op, link] : llvm::zip(after->ops, links.after.ops))
    if (!link.survives() && afterScope.contains(op.firstLine))
      count(op, &Counts::added);

  // A label that came, went or moved while every op stayed.
  if (totals.total() == 0) {
    for (auto [block, link] : llvm::enumerate(links.before.blocks))
      if ((link.moved || link.partner == kNone) &&
          beforeScope.contains(before->blocks[block].firstLine))
        count(before->ops[before->parentOf(block)], &Counts::modified);
    for (auto [block, link] : llvm::enumerate(links.after.blocks))
      if (link.partner == kNone && afterScope.contains(after->blocks[block].firstLine))
        count(after->ops[after->parentOf(block)], &Counts::modified);
  }

  llvm::sort(byName, [](const NameCounts &a, const NameCounts &b) {
    return a.counts.total() != b.counts.total() ? a.counts.total() > b.counts.total()
                                                : a.name < b.name;
  });
}

std::string Diff::summary() const {
  if (totals.total() == 0)
    return empty() ? "no change" : "only aliases or resources differ";
  std::string removed = listNames(byName, &Counts::removed);
  std::string added = listNames(byName, &Counts::added);
  std::vector<std::string> parts;
  if (!removed.empty() && !added.empty())
    parts.push_back(removed + " → " + added);
  else if (!removed.empty())
    parts.push_back(removed + " removed");
  else if (!added.empty())
    parts.push_back(added + " added");
  bool brief = !parts.empty();
  auto describe = [&](uint32_t Counts::*field, const char *verb) {
    if (totals.*field > 0)
      parts.push_back((brief ? std::to_string(totals.*field) : listNames(byName, field)) + verb);
  };
  describe(&Counts::modified, " modified");
  describe(&Counts::moved, " moved");
  return llvm::join(parts, "; ");
}

} // namespace passlens::diff
