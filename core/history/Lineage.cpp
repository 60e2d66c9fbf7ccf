#include "core/history/Lineage.h"

#include "core/history/Inlining.h"
#include "core/history/Origins.h"
#include "core/history/Successors.h"
#include "core/support/Errors.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace passlens::history {

using ir::kNone;

/// Whether an op moves, wraps or spells out a value, going by its name.
static bool onlyPassesOn(llvm::StringRef name) {
  static constexpr std::array<llvm::StringLiteral, 10> kWords = {
      "read", "write", "load", "store", "cast", "constant", "poison", "insert", "extract", "yield"};
  return llvm::any_of(kWords, [&](llvm::StringRef word) { return name.contains(word); });
}

Links LinkCache::find(const Key &key) const {
  std::scoped_lock lock(mutex);
  auto found = entries.find(key);
  return found == entries.end() ? nullptr : found->second;
}

void LinkCache::add(const Key &key, Links links) {
  constexpr size_t kMaxLinks = 8 << 20;
  std::scoped_lock lock(mutex);
  linkCount += links->size();
  if (linkCount > kMaxLinks) {
    entries.clear();
    linkCount = links->size();
  }
  entries[key] = std::move(links);
}

llvm::Expected<Links> Hop::links() const {
  if (!before)
    return std::make_shared<const std::vector<Link>>();
  if (Links known = cache->find(steps))
    return known;
  auto found = recorded ? readLinks(*before, *after, untouched, *steps.second)
                        : inferLinks(*before, *after, untouched);
  if (!found)
    return found.takeError();
  auto shared = std::make_shared<const std::vector<Link>>(std::move(*found));
  cache->add(steps, shared);
  return shared;
}

llvm::Expected<std::optional<Link>> Hop::sourceOf(uint32_t line) const {
  if (uint32_t same = untouched.backward(line); same != kNone)
    return Link{same, line};
  auto all = links();
  if (!all)
    return all.takeError();
  // Further sources come last.
  auto found = std::ranges::find(**all, line, &Link::after);
  return found == (*all)->end() ? std::nullopt : std::optional(*found);
}

llvm::Expected<std::vector<Link>> Hop::heirsOf(llvm::ArrayRef<uint32_t> lines) const {
  std::vector<Link> heirs;
  for (uint32_t line : lines)
    if (uint32_t same = untouched.forward(line); same != kNone)
      heirs.push_back({line, same});
  // Of all that can be copied out of untouched ops, text tells only of an inlined body.
  if (heirs.size() == lines.size() && !recorded) {
    auto inlined = before ? mayHaveInlined(*before, *after, untouched, lines) : false;
    if (!inlined)
      return inlined.takeError();
    if (!*inlined)
      return heirs;
  }
  auto all = links();
  if (!all)
    return all.takeError();
  llvm::copy_if(**all, std::back_inserter(heirs),
                [&](const Link &link) { return llvm::binary_search(lines, link.before); });
  return heirs;
}

llvm::Expected<Link> Hop::mainHeir(uint32_t line, llvm::ArrayRef<Link> heirs) const {
  const Link &closest = *std::ranges::min_element(heirs, {}, &Link::relation);
  if (heirs.size() == 1 || (closest.relation == Relation::Same && closest.before == line))
    return closest;
  std::vector<bool> holdsHeir(after->units().size());
  for (const Link &heir : heirs)
    holdsHeir[after->unitAt(heir.after)] = true;
  auto given = Excerpt::around(*before, line);
  auto result = given ? Excerpt::read(*after, [&](size_t unit) -> bool { return holdsHeir[unit]; })
                      : given.takeError();
  if (!result)
    return result.takeError();
  ir::OpId source = given->opAt(line);
  llvm::SmallDenseMap<ir::OpId, Link> candidates;
  for (const Link &heir : heirs)
    if (ir::OpId op = result->opAt(heir.after); op != kNone && heir.relation == closest.relation)
      candidates.try_emplace(op, heir);
  if (source == kNone || candidates.empty())
    return closest;
  // Failing a loop nest or a namesake, it is the last op that computes something.
  auto rank = [&](const auto &candidate) {
    const ir::Op &op = result->document().ops[candidate.first];
    bool outermost = op.parent == kNone || !candidates.contains(op.parent);
    llvm::StringRef name = given->document().ops[source].name;
    return std::tuple(op.name == name, outermost, op.firstRegion != kNone,
                      soundAlike(op.name, name), !onlyPassesOn(op.name), !isCast(op.name),
                      op.firstLine);
  };
  return llvm::max_element(candidates,
                           [&](const auto &a, const auto &b) { return rank(a) < rank(b); })
      ->second;
}

llvm::Expected<Hop> Lineage::hopTo(size_t step) const {
  if (stop.stop_requested())
    return makeError("cancelled");
  Hop hop;
  hop.steps = {steps[step - 1], steps[step]};
  hop.cache = &cache;
  if (!steps[step]->changed && steps[step]->lineCount == steps[step - 1]->lineCount)
    return hop;
  if (llvm::Error error = steps[step - 1]->snapshot().moveInto(hop.before))
    return error;
  if (llvm::Error error = steps[step]->snapshot().moveInto(hop.after))
    return error;
  hop.recorded = evidence == Evidence::Any && isRecorded(*hop.before, *hop.after);
  hop.untouched = UntouchedLines(*hop.before, *hop.after, hop.recorded);
  return hop;
}

llvm::Expected<Place> Lineage::opAt(Place place) const {
  auto snapshot = steps[place.step]->snapshot();
  if (!snapshot)
    return snapshot.takeError();
  if (place.line >= (*snapshot)->lineCount())
    return makeError("step {0} has no line {1}: its last is {2}", place.step, place.line + 1,
                     (*snapshot)->lineCount());
  auto excerpt = Excerpt::around(**snapshot, place.line);
  if (!excerpt)
    return excerpt.takeError();
  ir::OpId op = excerpt->opAt(place.line);
  if (op == kNone || excerpt->document().ops[op].name.empty())
    return makeError("line {0} of step {1} holds no op", place.line + 1, place.step);
  return Place{place.step, excerpt->lineOf(op)};
}

llvm::Expected<Whereabouts> Lineage::follow(Place op, size_t step) const {
  Whereabouts found{op.line};
  for (size_t at = op.step; at > step && found.line; --at) {
    auto hop = hopTo(at);
    auto source = hop ? hop->sourceOf(*found.line) : hop.takeError();
    if (!source)
      return source.takeError();
    found.line = *source ? std::optional((*source)->before) : std::nullopt;
  }
  if (step >= op.step)
    found.descendants = {op.line};
  uint32_t main = op.line;
  for (size_t at = op.step + 1; at <= step; ++at) {
    auto hop = hopTo(at);
    auto heirs = hop ? hop->heirsOf(found.descendants) : hop.takeError();
    if (!heirs)
      return heirs.takeError();
    auto isAside = [&](const Link &heir) { return heir.before != main; };
    if (llvm::all_of(*heirs, isAside)) {
      auto successor = findSuccessor(*hop, main);
      if (!successor)
        return successor.takeError();
      if (*successor && (*successor)->isTwin)
        heirs->push_back({main, (*successor)->line});
    }
    found.descendants.clear();
    for (const Link &heir : *heirs)
      found.descendants.push_back(heir.after);
    llvm::sort(found.descendants);
    found.descendants.erase(llvm::unique(found.descendants), found.descendants.end());

    // If the main line dies out, any other descendant is better than none.
    if (!llvm::all_of(*heirs, isAside))
      llvm::erase_if(*heirs, isAside);
    if (heirs->empty())
      return Whereabouts();
    auto next = hop->mainHeir(main, *heirs);
    if (!next)
      return next.takeError();
    found.line = main = next->after;
  }
  return found;
}

} // namespace passlens::history
