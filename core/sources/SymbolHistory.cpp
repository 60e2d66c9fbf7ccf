#include "core/sources/SymbolHistory.h"

#include "core/sources/log/Compare.h"
#include "core/sources/log/Lines.h"

namespace passlens {
namespace {

using llvm::StringRef;

/// The ops of one name in one step, with the aliases that they may use.
class NamedOps {
public:
  llvm::Error read(const Snapshot &snapshot, StringRef symbol) {
    for (const Snapshot::UnitPtr &unit : snapshot.units()) {
      bool isAliases = unit->kind == UnitKind::Aliases;
      if (!isAliases && unit->kind != UnitKind::Op && unit->kind != UnitKind::Text)
        continue;
      auto text = snapshot.text(*unit, Literals::Folded);
      if (!text)
        return text.takeError();
      if (isAliases)
        aliases += *text;
      else
        collect(logs::PrintedOp::read(*text, unit->lineCount), symbol);
    }
    module.above = aliases;
    return llvm::Error::success();
  }

  bool sameAs(const NamedOps &other) const {
    logs::AliasCache cache;
    return llvm::equal(texts, other.texts, [&](StringRef mine, StringRef theirs) {
      return logs::sameIr({{mine, &module}}, {theirs, &other.module},
                          logs::PrintedOp::read(mine, 0).isGeneric(), cache);
    });
  }

private:
  void collect(const logs::PrintedOp &outer, StringRef symbol) {
    auto visit = [&](const logs::PrintedOp &op) {
      if (op.symbol == symbol)
        texts.emplace_back(op.text);
    };
    visit(outer);
    if (outer.isContainer() || outer.name.empty())
      logs::forEachNestedOp(outer, visit);
  }

  std::string aliases;
  logs::ModuleText module;
  std::vector<std::string> texts;
};

} // namespace

llvm::Expected<std::vector<size_t>> stepsChanging(const TraceView &trace, StringRef symbol,
                                                  const std::stop_token &stop) {
  symbol.consume_front("@");
  symbol = symbol.trim('"');
  std::vector<size_t> indices;
  auto earlier = std::make_unique<NamedOps>();
  for (const auto &step : trace.steps) {
    if (stop.stop_requested())
      break;
    if (step->index && !step->changed)
      continue;
    auto snapshot = step->snapshot();
    if (!snapshot)
      return snapshot.takeError();
    auto later = std::make_unique<NamedOps>();
    if (llvm::Error error = later->read(**snapshot, symbol))
      return error;
    if (!later->sameAs(*earlier))
      indices.push_back(step->index);
    earlier = std::move(later);
  }
  return indices;
}

} // namespace passlens
