#include "core/runs/Search.h"

#include "core/runs/LineMatcher.h"
#include "core/sources/log/Lines.h"
#include "core/sources/rebuild/Rendering.h"
#include "core/support/Errors.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/xxhash.h"

#include <atomic>
#include <future>

namespace passlens {
namespace {

using llvm::StringRef;

struct Searched {
  size_t lines;
  uint64_t textHash;
  LineMatches matches;
};

/// The top-level ops of one step, with their matches.
struct SearchedStep {
  struct Part {
    StringRef symbol;
    std::shared_ptr<const Searched> searched;
  };

  /// Holds the symbols, and the addresses that are keys.
  std::shared_ptr<const void> owner;
  std::vector<Part> parts;
  /// The index of a part by where its text came from, and by a hash of that text. A unit's own hash
  /// will not do: it leaves out how aliases are spelled.
  llvm::DenseMap<uint64_t, uint32_t> byKey;
  size_t count = 0;

  std::shared_ptr<const Searched> find(uint64_t key) const {
    auto found = byKey.find(key);
    return found == byKey.end() ? nullptr : parts[found->second].searched;
  }

  void add(StringRef symbol, uint64_t provenance, std::shared_ptr<const Searched> searched) {
    byKey[provenance] = byKey[searched->textHash] = parts.size();
    count += searched->matches.count;
    parts.push_back({symbol, std::move(searched)});
  }
};

/// Takes the line from the first part of `more` whose symbol has fewer matches in `fewer`.
void quote(const SearchedStep &more, const SearchedStep &fewer, MatchChange &change) {
  llvm::DenseMap<StringRef, int64_t> surplus;
  for (auto [step, sign] : {std::pair(&more, 1), std::pair(&fewer, -1)})
    for (const auto &[symbol, searched] : step->parts)
      if (searched->matches.count)
        surplus[symbol] += sign * static_cast<int64_t>(searched->matches.count);
  for (const auto &[symbol, searched] : more.parts) {
    if (searched->matches.count && surplus[symbol] > 0) {
      change.line += searched->matches.line;
      change.excerpt = searched->matches.excerpt;
      return;
    }
    change.line += searched->lines;
  }
}

} // namespace

/// Reads a top-level op only if the last step did not have it, and searches it only if it differs.
class StepSearcher::Impl {
public:
  explicit Impl(StringRef pattern) : matcher(pattern) {}

  llvm::Expected<std::optional<MatchChange>> search(const Step &step) {
    next.parts.clear();
    next.byKey.clear();
    next.count = 0;
    // The units of a log's snapshot would take several times as long to make as to search.
    if (const auto *logged = step.snapshot.target<logs::ModuleState>()) {
      if (llvm::Error error = readLog(*logged))
        return error;
    } else if (llvm::Error error = readSnapshot(step)) {
      return error;
    }
    std::optional<MatchChange> change;
    if (next.count != last.count) {
      change = MatchChange{step.index, last.count, next.count};
      if (next.count > last.count)
        quote(next, last, *change);
      else
        quote(last, next, *change);
    }
    std::swap(last, next);
    return change;
  }

  /// Fails if a log was changed while it was searched.
  llvm::Error finish() {
    bytesUnchecked = 0;
    if (!log)
      return llvm::Error::success();
    log->file->release();
    return log->file->check();
  }

private:
  llvm::Error readLog(const logs::ModuleState &state) {
    constexpr size_t kBytesBetweenChecks = 16 << 20;
    next.owner = state.stretch;
    log = state.stretch->text;
    walker.walk(state, [&](const logs::ModulePart &part) {
      std::shared_ptr<const Searched> known = last.find(part.provenance);
      next.add(part.op.symbol, part.provenance, known ? std::move(known) : searchText(part.text()));
    });
    return bytesUnchecked < kBytesBetweenChecks ? llvm::Error::success() : finish();
  }

  llvm::Error readSnapshot(const Step &step) {
    std::shared_ptr<const Snapshot> snapshot;
    if (llvm::Error error = step.snapshot().moveInto(snapshot))
      return error;
    next.owner = snapshot;
    for (const Snapshot::UnitPtr &unit : snapshot->units()) {
      auto address = reinterpret_cast<uintptr_t>(unit.get());
      std::shared_ptr<const Searched> searched = last.find(address);
      if (!searched) {
        auto text = snapshot->text(*unit, Literals::Full);
        if (!text)
          return text.takeError();
        searched = searchText(*text);
      }
      next.add(unit->symbol, address, std::move(searched));
    }
    return llvm::Error::success();
  }

  std::shared_ptr<const Searched> searchText(StringRef text) {
    bytesUnchecked += text.size();
    uint64_t hash = llvm::xxh3_64bits(text);
    if (std::shared_ptr<const Searched> known = last.find(hash))
      return known;
    return std::make_shared<Searched>(Searched{logs::countLines(text), hash, matcher.find(text)});
  }

  LineMatcher matcher;
  logs::PartWalker walker;
  SearchedStep last, next;
  std::shared_ptr<logs::LogText> log;
  size_t bytesUnchecked = 0;
};

StepSearcher::StepSearcher(StringRef pattern) : impl(std::make_unique<Impl>(pattern)) {}

StepSearcher::~StepSearcher() = default;

llvm::Expected<std::optional<MatchChange>> StepSearcher::search(const Step &step) {
  return impl->search(step);
}

llvm::Error StepSearcher::finish() { return impl->finish(); }

const MatchChange *SearchResult::firstAppearance() const {
  return changes.empty() ? nullptr : &changes.front();
}

const MatchChange *SearchResult::lastVanishing() const {
  return changes.empty() || !changes.back().vanishes() ? nullptr : &changes.back();
}

llvm::Error checkPattern(StringRef pattern) { return LineMatcher::check(pattern); }

llvm::Expected<SearchResult> searchSteps(const TraceView &trace, StringRef pattern,
                                         const std::stop_token &stop) {
  if (llvm::Error error = checkPattern(pattern))
    return error;
  std::vector<const Step *> steps;
  for (const auto &step : trace.steps)
    if (step->index == 0 || step->changed)
      steps.push_back(step.get());

  // Each thread takes a run of steps, and must search the step before it whole.
  constexpr size_t kMinRun = 8, kRunsOfThread = 4;
  size_t threads = llvm::hardware_concurrency().compute_thread_count();
  size_t runLength = std::max(kMinRun, steps.size() / (kRunsOfThread * threads) + 1);
  std::vector<std::optional<MatchChange>> changes(steps.size());
  std::atomic<size_t> taken = 0;
  auto searchRuns = [&]() -> llvm::Error {
    StepSearcher searcher(pattern);
    for (size_t begin = 0; (begin = taken.fetch_add(runLength)) < steps.size();)
      for (size_t at = begin - (begin > 0); at < std::min(begin + runLength, steps.size()); ++at) {
        if (stop.stop_requested())
          return makeError("cancelled");
        auto change = searcher.search(*steps[at]);
        if (!change)
          return change.takeError();
        if (at >= begin)
          changes[at] = std::move(*change);
      }
    return searcher.finish();
  };
  std::vector<std::future<llvm::Error>> helpers;
  while (helpers.size() + 1 < std::min(threads, llvm::divideCeil(steps.size(), runLength)))
    helpers.push_back(std::async(std::launch::async, searchRuns));
  llvm::Error failure = searchRuns();
  for (std::future<llvm::Error> &helper : helpers) {
    llvm::Error error = helper.get();
    if (failure)
      llvm::consumeError(std::move(error));
    else
      failure = std::move(error);
  }
  if (failure)
    return failure;

  SearchResult result;
  for (std::optional<MatchChange> &change : changes)
    if (change)
      result.changes.push_back(std::move(*change));
  return result;
}

} // namespace passlens
