#include "core/sources/SymbolHistory.h"

#include "core/export/SymbolExport.h"
#include "core/sources/rebuild/Rendering.h"
#include "core/support/Errors.h"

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

  size_t lines = 0;

private:
  void collect(const logs::PrintedOp &outer, StringRef symbol) {
    auto visit = [&](const logs::PrintedOp &op) {
      if (op.symbol == symbol && !symbol.empty()) {
        texts.emplace_back(op.text);
        lines += op.lines;
      }
    };
    visit(outer);
    if (outer.isContainer() || outer.name.empty())
      logs::forEachNestedOp(outer, visit);
  }

  std::string aliases;
  logs::ModuleText module;
  std::vector<std::string> texts;
};

llvm::Expected<std::shared_ptr<const Snapshot>> isolate(const Step &step, StringRef symbol) {
  auto whole = step.snapshot();
  if (!whole)
    return whole.takeError();
  std::string text;
  llvm::raw_string_ostream out(text);
  if (llvm::errorToBool(printSymbol(**whole, symbol, out)))
    text = "// passlens: the symbol does not exist at this step\n";
  return logs::snapshotOfText(text);
}

} // namespace

llvm::Expected<TraceView> historyOf(const TraceView &trace, StringRef symbol) {
  StringRef name =
      symbol.contains("::") && !symbol.ends_with('"') ? symbol.rsplit("::").second : symbol;
  name.consume_front("@");
  name = name.trim('"');
  TraceView history{trace.info};
  auto earlier = std::make_unique<NamedOps>();
  bool wasFound = false;
  for (const auto &whole : trace.steps) {
    auto step = std::make_shared<Step>(*whole);
    if (whole->changed || history.steps.empty()) {
      auto snapshot = whole->snapshot();
      if (!snapshot)
        return snapshot.takeError();
      auto later = std::make_unique<NamedOps>();
      if (llvm::Error error = later->read(**snapshot, name))
        return error;
      step->changed = whole->changed && !later->sameAs(*earlier);
      earlier = std::move(later);
    }
    wasFound |= earlier->lines > 0;
    step->lineCount = earlier->lines;
    step->byteCount = step->opCount = 0;
    step->snapshot = [whole, symbol = symbol.str()] { return isolate(*whole, symbol); };
    // Their lines are those of the whole module.
    for (Diagnostic &diagnostic : step->diagnostics)
      diagnostic.line = 0;
    history.steps.push_back(std::move(step));
  }
  if (!wasFound)
    return makeError("no step has a symbol '{0}'", symbol);
  return history;
}

} // namespace passlens
