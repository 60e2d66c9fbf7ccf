// Follows ops through the steps of a trace. Lines count from 0.
#pragma once

#include "core/history/StepLinks.h"

#include <map>
#include <stop_token>

namespace passlens::history {

struct Place {
  size_t step = 0;
  uint32_t line = 0;

  bool operator==(const Place &) const = default;
};

using Links = std::shared_ptr<const std::vector<Link>>;

/// Keeps the links of steps for later questions, up to a limit. Any thread may use it.
class LinkCache {
public:
  using Key = std::pair<std::shared_ptr<const Step>, std::shared_ptr<const Step>>;

  Links find(const Key &key) const;
  void add(const Key &key, Links links);

private:
  mutable std::mutex mutex;
  std::map<Key, Links> entries;
  size_t linkCount = 0;
};

/// From one step to the next.
class Hop {
public:
  /// The op that an op of the later step is or was made from.
  llvm::Expected<std::optional<Link>> sourceOf(uint32_t line) const;
  /// The ops that these sorted ops of the earlier step are, or gave rise to.
  llvm::Expected<std::vector<Link>> heirsOf(llvm::ArrayRef<uint32_t> lines) const;
  /// The one of some heirs, its own or its relatives', that best stands for the op at `line`.
  llvm::Expected<Link> mainHeir(uint32_t line, llvm::ArrayRef<Link> heirs) const;
  /// Of all the ops that are not untouched.
  llvm::Expected<Links> links() const;

  /// Both are null if the step changed nothing.
  std::shared_ptr<const Snapshot> before, after;
  UntouchedLines untouched;
  bool recorded = false;

private:
  friend class Lineage;
  LinkCache::Key steps;
  LinkCache *cache = nullptr;
};

/// Where an op is at some step.
struct Whereabouts {
  /// The op itself, or what it came from, or the main op that it became.
  std::optional<uint32_t> line;
  /// At a later step, all that descends from it, sorted.
  std::vector<uint32_t> descendants;
};

/// The steps and the cache must outlive it. Once `stop` is requested, questions fail.
class Lineage {
public:
  Lineage(StepRange steps, LinkCache &cache, std::stop_token stop = {},
          Evidence evidence = Evidence::Any)
      : steps(steps), cache(cache), stop(std::move(stop)), evidence(evidence) {}

  /// The hop that ends at `step`, which is not 0.
  llvm::Expected<Hop> hopTo(size_t step) const;
  /// The first line of the innermost op that covers a line. It is an error if there is none.
  llvm::Expected<Place> opAt(Place place) const;
  llvm::Expected<Whereabouts> follow(Place op, size_t step) const;

  const StepRange steps;

private:
  LinkCache &cache;
  std::stop_token stop;
  Evidence evidence;
};

} // namespace passlens::history
