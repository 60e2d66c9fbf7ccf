#include "core/history/History.h"

#include "core/history/Edits.h"
#include "core/history/Successors.h"
#include "core/ir/Folding.h"
#include "core/trace/Reading.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <list>

namespace passlens::history {
namespace {

using ir::kNone;
using Kind = Event::Kind;

/// Such as "2 llvm.mul, llvm.add and 7 more".
std::string listNames(llvm::ArrayRef<Sighting> ops) {
  constexpr size_t kListed = 3;
  llvm::MapVector<llvm::StringRef, size_t> counts;
  for (const Sighting &op : ops)
    ++counts[op.name];
  auto names = counts.takeVector();
  llvm::sort(names, [](const auto &a, const auto &b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  std::vector<std::string> parts;
  size_t rest = ops.size();
  for (auto [name, count] : llvm::ArrayRef(names).take_front(kListed)) {
    parts.push_back((count > 1 ? std::to_string(count) + " " : "") + name.str());
    rest -= count;
  }
  return llvm::join(parts, ", ") + (rest ? llvm::formatv(" and {0} more", rest).str() : "");
}

class Historian {
public:
  explicit Historian(const Lineage &lineage) : lineage(lineage) {}

  llvm::Expected<History> tell(Place op) {
    asked = op;
    if (llvm::Error error = look(op).moveInto(history.op))
      return error;
    if (llvm::Error error = traceBack())
      return error;
    if (llvm::Error error = begin())
      return error;
    for (std::optional<Place> at = root; at && at->step + 1 < lineage.steps.size();)
      if (llvm::Error error = advance(*at).moveInto(at))
        return error;
    return std::move(history);
  }

private:
  llvm::Error traceBack() {
    path.resize(asked.step + 1);
    for (root = asked; root.step > 0;) {
      auto hop = lineage.hopTo(root.step);
      auto source = hop ? hop->sourceOf(root.line) : hop.takeError();
      if (!source)
        return source.takeError();
      if (!*source) {
        rootKind = hasGaps(*hop->before) ? Kind::FirstSeen : Kind::Created;
        break;
      }
      path[root.step] = **source;
      root = {root.step - 1, (*source)->before};
    }
    return llvm::Error::success();
  }

  llvm::Error begin() {
    auto snapshot = lineage.steps[root.step]->snapshot();
    if (!snapshot)
      return snapshot.takeError();
    auto table = readUnitOps(**snapshot, (*snapshot)->unitAt(root.line));
    if (!table)
      return table.takeError();
    history.exact = !table->ops.empty();
    if (const OpRecord *record = table->find(root.line))
      history.location = table->locations[record->location];
    if (root.step == 0)
      history.inputLine = root.line;
    return add(rootKind, root.step, root);
  }

  /// Tells what the next step did to an op, and gives the op to go on with.
  llvm::Expected<std::optional<Place>> advance(Place from) {
    size_t step = from.step + 1;
    auto hop = lineage.hopTo(step);
    auto heirs = hop ? hop->heirsOf(from.line) : hop.takeError();
    if (!heirs)
      return heirs.takeError();
    std::vector<Place> offspring;
    for (const Link &heir : *heirs)
      if (heir.relation != Relation::Same)
        offspring.push_back({step, heir.after});

    if (offspring.size() == heirs->size()) {
      if (step > asked.step && !history.end)
        history.end = history.events.size();
      if (heirs->empty())
        return tellEnd(*hop, from);
      if (llvm::Error error = add(Kind::Replaced, step, from, offspring))
        return error;
    }
    auto chosen = step <= asked.step ? path[step] : hop->mainHeir(from.line, *heirs);
    if (!chosen)
      return chosen.takeError();
    const Link &link = *chosen;
    Place to{step, link.after};
    if (llvm::Error error = link.relation == Relation::Same ? tellEdit(*hop, link, to, offspring)
                                                            : tellCreation(from, to))
      return error;
    return to;
  }

  /// Of an op that nothing was made from. If a twin has its uses, the story goes on with that.
  llvm::Expected<std::optional<Place>> tellEnd(const Hop &hop, Place from) {
    size_t step = from.step + 1;
    auto successor = findSuccessor(hop, from.line);
    if (!successor)
      return successor.takeError();
    std::optional<Place> next;
    if (*successor)
      next = Place{step, (*successor)->line};
    else if (copied)
      return goOnWithCopy(hop, from);
    Kind kind = !next && hasGaps(*hop.after) ? Kind::LastSeen : Kind::Erased;
    if (llvm::Error error =
            add(kind, step, from, next ? llvm::ArrayRef(*next) : llvm::ArrayRef<Place>()))
      return error;
    return next && (*successor)->isTwin ? next : std::nullopt;
  }

  /// An inliner copies a function's ops, and a later step erases the function.
  llvm::Expected<std::optional<Place>> goOnWithCopy(const Hop &hop, Place from) {
    size_t step = from.step + 1;
    auto found = lineage.follow(std::exchange(copied, std::nullopt).value_or(from), step);
    if (!found)
      return found.takeError();
    if (!found->line)
      return tellEnd(hop, from);
    Place to{step, *found->line};
    if (llvm::Error error = add(Kind::Replaced, step, from, to))
      return error;
    return to;
  }

  llvm::Error tellCreation(Place from, Place to) {
    copied.reset();
    if (to.step <= asked.step)
      history.start = history.events.size();
    return add(Kind::Created, to.step, to, from);
  }

  llvm::Error tellEdit(const Hop &hop, const Link &link, Place to,
                       llvm::ArrayRef<Place> offspring) {
    Edit edit = link.edit;
    if (hop.recorded && hop.untouched.forward(link.before) == kNone)
      if (llvm::Error error = judge(hop, link, to.step).moveInto(edit))
        return error;
    for (auto [happened, kind] :
         {std::pair(edit.modified, Kind::Modified), std::pair(edit.moved, Kind::Moved),
          std::pair(!offspring.empty(), Kind::Spawned)})
      if (happened)
        if (llvm::Error error =
                add(kind, to.step, to, kind == Kind::Spawned ? offspring : llvm::ArrayRef<Place>()))
          return error;
    if (!offspring.empty())
      for (const Sighting &other : history.events.back().others)
        if (other.name == history.events.back().op.name)
          copied = Place{to.step - 1, link.before};
    return llvm::Error::success();
  }

  /// Compares just the top-level ops around the two ends of a recorded link.
  llvm::Expected<Edit> judge(const Hop &hop, const Link &link, size_t step) {
    auto hashAround = [](const Snapshot &snapshot, uint32_t line) {
      return snapshot.units()[snapshot.unitAt(line)]->hash;
    };
    if (hashAround(*hop.before, link.before) == hashAround(*hop.after, link.after) &&
        hop.after->redefinedResources(*hop.before).empty())
      return Edit();
    const Excerpt *before = nullptr, *after = nullptr;
    if (llvm::Error error = excerptAround({step - 1, link.before}).moveInto(before))
      return error;
    if (llvm::Error error = excerptAround({step, link.after}).moveInto(after))
      return error;
    auto links = hop.links();
    if (!links)
      return links.takeError();
    return findEdit(*before, *after, **links, link.before);
  }

  llvm::Error add(Kind kind, size_t step, Place op, llvm::ArrayRef<Place> others = {}) {
    Event &event = history.events.emplace_back(Event{kind, step});
    if (llvm::Error error = look(op).moveInto(event.op))
      return error;
    for (Place other : others)
      if (llvm::Error error = look(other).moveInto(event.others.emplace_back()))
        return error;
    return llvm::Error::success();
  }

  llvm::Expected<Sighting> look(Place place) {
    auto excerpt = excerptAround(place);
    if (!excerpt)
      return excerpt.takeError();
    const ir::Document &document = (*excerpt)->document();
    ir::OpId op = (*excerpt)->opAt(place.line);
    if (op == kNone)
      return Sighting{place};
    return Sighting{place, document.ops[op].name.str(),
                    ir::foldLine(document.line(document.ops[op].firstLine).trim())};
  }

  /// The result stays valid through the next call.
  llvm::Expected<const Excerpt *> excerptAround(Place place) {
    constexpr size_t kKept = 3;
    auto known = llvm::find_if(excerpts, [&](const auto &entry) {
      return entry.first == place.step && entry.second.ownLine(place.line) != kNone;
    });
    if (known != excerpts.end()) {
      excerpts.splice(excerpts.begin(), excerpts, known);
      return &known->second;
    }
    auto snapshot = lineage.steps[place.step]->snapshot();
    auto excerpt = snapshot ? Excerpt::around(**snapshot, place.line) : snapshot.takeError();
    if (!excerpt)
      return excerpt.takeError();
    if (excerpts.size() == kKept)
      excerpts.pop_back();
    return &excerpts.emplace_front(place.step, std::move(*excerpt)).second;
  }

  const Lineage &lineage;
  History history;
  Place asked, root;
  /// Where the op that is being followed stood when it was last copied.
  std::optional<Place> copied;
  Kind rootKind = Kind::Input;
  /// By step: the links that lead from the root to the op that was asked for.
  std::vector<Link> path;
  /// By step, the latest used first.
  std::list<std::pair<size_t, Excerpt>> excerpts;
};

} // namespace

std::string Event::describe() const {
  switch (kind) {
  case Kind::Input:
    return "in the input";
  case Kind::Created:
    return others.empty() ? "created" : "created from " + listNames(others);
  case Kind::Spawned:
    return "gave rise to " + listNames(others);
  case Kind::Replaced:
    return "became " + listNames(others);
  case Kind::Erased:
    if (others.empty())
      return "erased";
    return llvm::formatv("erased; its uses went to the {0} on line {1}", others.front().name,
                         others.front().place.line + 1);
  case Kind::FirstSeen:
    return "first shown by the log";
  case Kind::LastSeen:
    return "no longer shown by the log";
  default:
    return toString(kind).str();
  }
}

llvm::StringRef toString(Event::Kind kind) {
  constexpr auto kWords =
      std::to_array<llvm::StringLiteral>({"input", "firstSeen", "lastSeen", "created", "modified",
                                          "moved", "spawned", "replaced", "erased"});
  return kWords[static_cast<size_t>(kind)];
}

llvm::Expected<History> historyAt(const Lineage &lineage, Place place) {
  auto op = lineage.opAt(place);
  return op ? Historian(lineage).tell(*op) : op.takeError();
}

} // namespace passlens::history
