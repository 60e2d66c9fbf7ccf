#include "core/history/Census.h"

#include "core/ir/Document.h"
#include "core/support/Errors.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::history {
namespace {

DialectCounts countOps(std::string text) {
  ir::DocumentPtr document = ir::Document::read(std::move(text));
  llvm::SmallDenseMap<llvm::StringRef, uint64_t, 16> counts;
  for (const ir::Op &op : document->ops)
    if (!op.name.empty())
      ++counts[op.name.contains('.') ? op.name.split('.').first : "unknown"];
  DialectCounts named;
  for (auto [dialect, count] : counts)
    named.emplace(dialect, count);
  return named;
}

} // namespace

llvm::Expected<DialectCounts> CensusTaker::count(const Step &step) {
  auto snapshot = step.snapshot();
  if (!snapshot)
    return snapshot.takeError();
  DialectCounts total;
  llvm::DenseMap<uint64_t, DialectCounts> present;
  for (const Snapshot::UnitPtr &unit : (*snapshot)->units()) {
    if (!llvm::is_contained({UnitKind::Op, UnitKind::Header, UnitKind::Text}, unit->kind))
      continue;
    auto [entry, isNew] = present.try_emplace(unit->hash >> 1, units.lookup(unit->hash >> 1));
    if (isNew && entry->second.empty()) {
      auto text = (*snapshot)->text(*unit, Literals::Folded);
      if (!text)
        return text.takeError();
      entry->second = countOps(std::move(*text));
    }
    for (const auto &[dialect, count] : entry->second)
      total[dialect] += count;
  }
  units = std::move(present);
  return total;
}

llvm::Expected<Census> CensusTaker::take(StepRange steps, const std::stop_token &stop) {
  Census census;
  std::map<std::string, double> peaks;
  uint64_t growth = 0;
  for (auto [index, step] : llvm::enumerate(steps)) {
    if (stop.stop_requested())
      return makeError("cancelled");
    if (index >= counted.size() || counted[index].first != step) {
      counted.resize(index);
      bool same = index > 0 && !step->changed && step->lineCount == steps[index - 1]->lineCount;
      auto counts = same ? counted.back().second : count(*step);
      if (!counts)
        return counts.takeError();
      counted.emplace_back(step, std::move(*counts));
    }
    const DialectCounts &counts = census.counts.emplace_back(counted[index].second);
    uint64_t total = llvm::sum_of(llvm::make_second_range(counts), uint64_t{0});
    // The bare module that a log starts with does not make `builtin` the main dialect.
    for (const auto &[dialect, count] : counts)
      peaks[dialect] = std::max(peaks[dialect], total > 1 ? static_cast<double>(count) / total : 0);
    // A log that starts after the first pass has no input to compare with.
    bool comparable = index > 1 || (index == 1 && steps[0]->notes.empty());
    if (comparable && total > census.totals.back() + growth) {
      growth = total - census.totals.back();
      census.largestGrowth = index;
    }
    census.totals.push_back(total);
  }
  llvm::append_range(census.dialects, llvm::make_first_range(peaks));
  llvm::sort(census.dialects, [&](const std::string &a, const std::string &b) {
    return std::tie(peaks[b], a) < std::tie(peaks[a], b);
  });
  return census;
}

} // namespace passlens::history
