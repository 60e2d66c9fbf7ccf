#include "core/sources/SymbolHistory.h"

#include "core/export/SymbolExport.h"
#include "core/ir/SymbolTable.h"
#include "core/sources/rebuild/Rendering.h"
#include "core/support/Errors.h"

#include "llvm/ADT/DenseSet.h"

namespace passlens {
namespace {

using llvm::StringRef;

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

/// The ops of one name in one step, with the aliases that they may use.
class SymbolTracker::NamedOps {
public:
  explicit NamedOps(std::shared_ptr<const Snapshot> snapshot) : whole(std::move(snapshot)) {}

  llvm::Error read(StringRef symbol, const NamedOps *earlier) {
    for (const Snapshot::UnitPtr &unit : whole->units()) {
      bool isAliases = unit->kind == UnitKind::Aliases;
      if (!isAliases && unit->kind != UnitKind::Op && unit->kind != UnitKind::Text)
        continue;
      if (!isAliases && earlier && earlier->unitsWithout.contains(unit->hash >> 1)) {
        unitsWithout.insert(unit->hash >> 1);
        continue;
      }
      auto text = whole->text(*unit, Literals::Folded);
      if (!text)
        return text.takeError();
      size_t found = texts.size();
      if (isAliases)
        aliases += *text;
      else
        collect(logs::PrintedOp::read(*text, unit->lineCount), symbol);
      if (!isAliases && texts.size() == found)
        unitsWithout.insert(unit->hash >> 1);
    }
    module.above = aliases;
    return llvm::Error::success();
  }

  bool sameAs(const NamedOps &other) const {
    for (StringRef key : whole->redefinedResources(*other.whole))
      for (StringRef text : texts)
        if (text.contains(("dense_resource<" + key + ">").str()) ||
            text.contains(("dense_resource<\"" + key + "\">").str()))
          return false;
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
      if (!symbol.empty() && ir::isSameSymbol(op.symbol, symbol)) {
        texts.emplace_back(op.text);
        lines += op.lines;
      }
    };
    visit(outer);
    if (outer.isContainer() || outer.name.empty())
      logs::forEachNestedOp(outer, visit);
  }

  std::shared_ptr<const Snapshot> whole;
  std::string aliases;
  logs::ModuleText module;
  std::vector<std::string> texts;
  /// By hash. The next step need not read these again.
  llvm::DenseSet<uint64_t> unitsWithout;
};

SymbolTracker::SymbolTracker(StringRef symbol) {
  if (symbol.contains("::") && !symbol.ends_with('"'))
    symbol = symbol.rsplit("::").second;
  symbol.consume_front("@");
  name = symbol.trim('"');
}

SymbolTracker::~SymbolTracker() = default;

llvm::Expected<bool> SymbolTracker::advance(const Step &step) {
  if (last && !step.changed)
    return false;
  auto snapshot = step.snapshot();
  if (!snapshot)
    return snapshot.takeError();
  auto next = std::make_unique<NamedOps>(std::move(*snapshot));
  if (llvm::Error error = next->read(name, last.get()))
    return error;
  bool changed = last && !next->sameAs(*last);
  last = std::move(next);
  return changed;
}

size_t SymbolTracker::lineCount() const { return last ? last->lines : 0; }

llvm::Expected<TraceView> historyOf(const TraceView &trace, StringRef symbol) {
  TraceView history{trace.info};
  SymbolTracker tracker(symbol);
  bool wasFound = false;
  for (const auto &whole : trace.steps) {
    auto step = std::make_shared<Step>(*whole);
    if (llvm::Error error = tracker.advance(*whole).moveInto(step->changed))
      return error;
    step->lineCount = tracker.lineCount();
    wasFound |= step->lineCount > 0;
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
