#include "core/debug/Conditions.h"

#include "core/ir/Document.h"
#include "core/ir/Syntax.h"
#include "core/runs/Search.h"
#include "core/sources/SymbolHistory.h"
#include "core/support/Errors.h"

#include "llvm/Support/GlobPattern.h"

#include <re2/re2.h>

namespace passlens::debug {
namespace {

using llvm::StringRef;

class PassRuns : public Condition {
public:
  explicit PassRuns(std::string subject) : subject(std::move(subject)) {}

  llvm::Error startAfter(StepRange steps) override {
    for (const auto &step : steps)
      llvm::cantFail(test(*step));
    return llvm::Error::success();
  }

  llvm::Expected<bool> test(const Step &step) override {
    bool isNamed = namesPass(subject, step.pass, ++runs[step.pass.label()]);
    hasRun |= isNamed;
    return isNamed;
  }

  std::string explainMiss() const override {
    return hasRun ? "'" + subject + "' does not run again." : "No step runs '" + subject + "'.";
  }

private:
  std::string subject;
  llvm::StringMap<size_t> runs;
  bool hasRun = false;
};

/// For what is either in a step or not.
class Presence : public Condition {
public:
  Presence(std::string subject, bool awaitsArrival)
      : subject(std::move(subject)), awaitsArrival(awaitsArrival) {}

  llvm::Expected<bool> test(const Step &step) final {
    if (std::exchange(hasStarted, true) && !step.changed)
      return false;
    bool wasPresent = isPresent;
    if (llvm::Error error = look(step).moveInto(isPresent))
      return error;
    wasEverPresent |= isPresent;
    return isPresent != wasPresent && isPresent == awaitsArrival;
  }

  std::string explainMiss() const final {
    if (!wasEverPresent)
      return "'" + subject + "' is in none of the steps that were looked at.";
    if (awaitsArrival)
      return "'" + subject + "' was there already.";
    return isPresent ? "'" + subject + "' is still there." : "";
  }

protected:
  /// Whether the step has it. If that has changed, this sets `evidence`.
  virtual llvm::Expected<bool> look(const Step &step) = 0;

  bool isPresent = false;

private:
  std::string subject;
  bool awaitsArrival, hasStarted = false, wasEverPresent = false;
};

class TextPresence : public Presence {
public:
  TextPresence(const std::string &pattern, bool awaitsArrival)
      : Presence(pattern, awaitsArrival), searcher(pattern) {}

private:
  llvm::Expected<bool> look(const Step &step) override {
    std::optional<MatchChange> change;
    if (llvm::Error error = searcher.search(step).moveInto(change))
      return error;
    if (!change)
      return isPresent;
    if (llvm::Error error = searcher.finish())
      return error;
    evidence = {change->stepOfLine(), change->line, change->excerpt};
    return !change->vanishes();
  }

  StepSearcher searcher;
};

/// Reads the structure, since an op's name also stands in strings, and `return` has no dialect.
class OpPresence : public Presence {
public:
  OpPresence(const std::string &name, bool awaitsArrival)
      : Presence(name, awaitsArrival), name(name) {}

  llvm::Error compile() { return llvm::GlobPattern::create(name).moveInto(pattern); }

private:
  struct Found {
    uint32_t line;
    std::string text;
  };

  std::optional<Found> findIn(std::string text) const {
    constexpr size_t kQuotedBytes = 200;
    ir::DocumentPtr document = ir::Document::read(std::move(text));
    for (const ir::Op &op : document->ops)
      if (!op.name.empty() && (pattern.match(op.name) || op.name.split('.').first == name ||
                               (ir::isShortOpName(name) && ir::lastComponent(op.name) == name)))
        return Found{op.firstLine,
                     document->line(op.firstLine).trim().take_front(kQuotedBytes).str()};
    return std::nullopt;
  }

  llvm::Expected<bool> look(const Step &step) override {
    auto snapshot = step.snapshot();
    if (!snapshot)
      return snapshot.takeError();
    for (auto [index, unit] : llvm::enumerate((*snapshot)->units())) {
      if (!llvm::is_contained({UnitKind::Op, UnitKind::Header, UnitKind::Text}, unit->kind))
        continue;
      auto [entry, isNew] = byUnit.try_emplace(unit->hash);
      if (isNew) {
        auto text = (*snapshot)->text(*unit, Literals::Folded);
        if (!text)
          return text.takeError();
        entry->second = findIn(std::move(*text));
      }
      if (const std::optional<Found> &found = entry->second) {
        auto line = static_cast<uint32_t>((*snapshot)->linesBefore(index) + found->line);
        evidence = {step.index, line, found->text};
        return true;
      }
    }
    // The steps since the last look changed nothing, so the line holds for the one before this.
    if (evidence)
      evidence->step = step.index - 1;
    return false;
  }

  std::string name;
  llvm::GlobPattern pattern;
  std::unordered_map<uint64_t, std::optional<Found>> byUnit;
};

class SymbolChange : public Condition {
public:
  explicit SymbolChange(const std::string &symbol) : symbol(symbol), tracker(symbol) {}

  llvm::Expected<bool> test(const Step &step) override {
    auto changed = tracker.advance(step);
    wasFound |= tracker.lineCount() > 0;
    return changed;
  }

  std::string explainMiss() const override {
    return wasFound ? "" : "None of the steps that were looked at has a symbol '" + symbol + "'.";
  }

private:
  std::string symbol;
  SymbolTracker tracker;
  bool wasFound = false;
};

class DiagnosticEmitted : public Condition {
public:
  explicit DiagnosticEmitted(const std::string &pattern) : regex(pattern, RE2::Quiet) {}

  llvm::Expected<bool> test(const Step &step) override {
    for (const Diagnostic &diagnostic : step.diagnostics) {
      std::string text = toString(diagnostic.severity).str() + ": " + diagnostic.message;
      if (!RE2::PartialMatch(text, regex))
        continue;
      evidence.reset();
      if (diagnostic.line)
        evidence = {step.index, diagnostic.line - 1, std::move(text)};
      return true;
    }
    return false;
  }

private:
  RE2 regex;
};

} // namespace

llvm::Expected<std::unique_ptr<Condition>> makeCondition(const Breakpoint &breakpoint) {
  const auto &[trigger, subject] = breakpoint;
  if (subject.empty() && trigger != Trigger::Diagnostic)
    return makeError("say which pass, op, text or symbol to stop at");
  switch (trigger) {
  case Trigger::Pass:
    if (size_t run = 0; StringRef(subject).contains('#') &&
                        (StringRef(subject).split('#').second.getAsInteger(10, run) || !run))
      return makeError("'{0}' is not a pass: runs count from 1, as in 'cse#2'", subject);
    return std::make_unique<PassRuns>(subject);
  case Trigger::OpAppears:
  case Trigger::OpVanishes: {
    auto condition = std::make_unique<OpPresence>(subject, trigger == Trigger::OpAppears);
    if (llvm::errorToBool(condition->compile()) || StringRef(subject).contains(' '))
      return makeError("'{0}' is not an op; give 'scf.for', 'scf' or 'scf.f*'", subject);
    return condition;
  }
  case Trigger::TextAppears:
  case Trigger::TextVanishes:
    if (llvm::Error error = checkPattern(subject))
      return error;
    return std::make_unique<TextPresence>(subject, trigger == Trigger::TextAppears);
  case Trigger::SymbolChanges:
    return std::make_unique<SymbolChange>(subject);
  case Trigger::Diagnostic:
    if (llvm::Error error = checkPattern(subject))
      return error;
    return std::make_unique<DiagnosticEmitted>(subject);
  }
  llvm_unreachable("unknown trigger");
}

} // namespace passlens::debug
