#include "core/runs/Search.h"

#include "core/support/Errors.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/xxhash.h"

#include <re2/re2.h>

namespace passlens {
namespace {

using llvm::StringRef;

RE2::Options lineOptions() {
  RE2::Options options(RE2::Quiet);
  options.set_never_nl(true);
  options.set_never_capture(true);
  return options;
}

/// The lines of one unit that match, and the first of them.
struct Matches {
  size_t count = 0;
  uint32_t line = 0;
  std::string excerpt;
};

std::string excerptOf(StringRef line, size_t match) {
  constexpr size_t kLead = 80, kLength = 200;
  auto isContinuation = [&](size_t at) { return at < line.size() && (line[at] & 0xC0) == 0x80; };
  size_t from = match - std::min(match, kLead), to = std::min(line.size(), from + kLength);
  while (isContinuation(from))
    ++from;
  while (isContinuation(to))
    ++to;
  return (from ? "…" : "") + line.slice(from, to).ltrim().str() + (to < line.size() ? "…" : "");
}

Matches findLines(const RE2 &regex, StringRef text) {
  Matches found;
  re2::StringPiece whole(text.data(), text.size()), match;
  for (size_t at = 0; at < text.size() && regex.Match(whole, at, text.size(), RE2::UNANCHORED,
                                                      &match, /*nsubmatch=*/1);) {
    size_t start = match.data() - text.data(), end = std::min(text.find('\n', start), text.size());
    if (start == text.size() && text.ends_with('\n'))
      break;
    if (found.count++ == 0) {
      size_t lineStart = text.take_front(start).rfind('\n') + 1;
      found.line = text.take_front(lineStart).count('\n');
      found.excerpt = excerptOf(text.slice(lineStart, end), start - lineStart);
    }
    at = end + 1;
  }
  return found;
}

/// Searches each distinct text once, and reads a unit only if the step before lacks it.
class Searcher {
public:
  explicit Searcher(StringRef pattern) : regex("(?m)" + pattern.str(), lineOptions()) {}

  /// Gives nothing if as many lines match as in the last step.
  llvm::Expected<std::optional<MatchChange>> search(const Step &step) {
    State next;
    if (llvm::Error error = step.snapshot().moveInto(next.snapshot))
      return error;
    for (const Snapshot::UnitPtr &unit : next.snapshot->units()) {
      const Matches *matches = last.byUnit.lookup(unit.get());
      if (!matches)
        if (llvm::Error error = read(*next.snapshot, *unit).moveInto(matches))
          return error;
      next.byUnit[unit.get()] = matches;
      next.count += matches->count;
    }
    std::optional<MatchChange> change;
    if (next.count != last.count) {
      change = MatchChange{step.index, last.count, next.count};
      if (next.count > last.count)
        quote(next, last, *change);
      else
        quote(last, next, *change);
    }
    last = std::move(next);
    return change;
  }

private:
  struct State {
    std::shared_ptr<const Snapshot> snapshot;
    llvm::DenseMap<const Unit *, const Matches *> byUnit;
    size_t count = 0;
  };

  /// A unit's own hash will not do as the key: it leaves out how aliases are spelled.
  llvm::Expected<const Matches *> read(const Snapshot &snapshot, const Unit &unit) {
    auto text = snapshot.text(unit, Literals::Full);
    if (!text)
      return text.takeError();
    auto [entry, isNew] = byText.try_emplace(llvm::xxh3_64bits(*text));
    if (isNew)
      entry->second = findLines(regex, *text);
    return &entry->second;
  }

  /// Takes the line from the first unit of `more` whose symbol has fewer matches in `fewer`.
  static void quote(const State &more, const State &fewer, MatchChange &change) {
    llvm::DenseMap<StringRef, int64_t> surplus;
    for (auto [state, sign] : {std::pair(&more, 1), std::pair(&fewer, -1)})
      for (auto [unit, matches] : state->byUnit)
        surplus[unit->symbol] += sign * static_cast<int64_t>(matches->count);
    for (auto [index, unit] : llvm::enumerate(more.snapshot->units()))
      if (const Matches *matches = more.byUnit.lookup(unit.get());
          matches->count && surplus[unit->symbol] > 0) {
        change.line = more.snapshot->linesBefore(index) + matches->line;
        change.excerpt = matches->excerpt;
        return;
      }
  }

  RE2 regex;
  std::unordered_map<uint64_t, Matches> byText;
  State last;
};

} // namespace

const MatchChange *SearchResult::firstAppearance() const {
  return changes.empty() ? nullptr : &changes.front();
}

const MatchChange *SearchResult::lastVanishing() const {
  return changes.empty() || !changes.back().vanishes() ? nullptr : &changes.back();
}

llvm::Error checkPattern(StringRef pattern) {
  RE2 regex(pattern.str(), lineOptions());
  if (regex.ok())
    return llvm::Error::success();
  return makeError("not a regular expression ({0}); put \\ before a character to match it as it is",
                   regex.error());
}

llvm::Expected<SearchResult> searchSteps(const TraceView &trace, StringRef pattern,
                                         const std::stop_token &stop) {
  if (llvm::Error error = checkPattern(pattern))
    return error;
  Searcher searcher(pattern);
  SearchResult result;
  for (const auto &step : trace.steps) {
    if (stop.stop_requested())
      return makeError("cancelled");
    if (step->index > 0 && !step->changed)
      continue;
    auto change = searcher.search(*step);
    if (!change)
      return change.takeError();
    if (*change)
      result.changes.push_back(std::move(**change));
  }
  return result;
}

} // namespace passlens
