// The users of a duplicate are often duplicates too. So uses are followed to an op that stays, and
// from there the same operands are followed back in the later step.

#include "core/history/Successors.h"

#include "core/history/Excerpt.h"
#include "core/ir/OpText.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace passlens::history {
namespace {

using ir::kNone;

constexpr uint32_t kMostUsersTried = 16;

/// An op that uses, through others, the one that is gone.
struct User {
  ir::OpId op;
  /// The index of the user whose result it takes, and that result.
  uint32_t previous;
  ir::ValueId value;
};

/// `op` stands for the user at `index`. Gives what stands for the first, or kNone.
ir::OpId followBack(const ir::Document &before, const ir::Document &after,
                    llvm::ArrayRef<User> users, uint32_t index, ir::OpId op) {
  for (; index != 0 && op != kNone; index = users[index].previous) {
    auto old = ir::operandsOf(before, users[index].op), now = ir::operandsOf(after, op);
    if (old.size() != now.size() || before.ops[users[index].op].name != after.ops[op].name)
      return kNone;
    op = ir::producerOf(after, now[llvm::find(old, users[index].value) - old.begin()]);
  }
  return op;
}

void addUsers(const ir::Document &document, uint32_t index, std::vector<User> &users,
              llvm::DenseSet<ir::OpId> &seen) {
  for (ir::RefId id : document.refsOf(users[index].op)) {
    const ir::Ref &result = document.refs[id];
    if (result.kind != ir::RefKind::ValueDefinition ||
        document.values[result.target].kind != ir::ValueKind::Result)
      return;
    for (ir::RefId use : document.usesOf(result.target))
      if (seen.insert(document.refs[use].op).second)
        users.push_back({document.refs[use].op, index, result.target});
  }
}

} // namespace

llvm::Expected<std::optional<Successor>> findSuccessor(const Hop &hop, uint32_t line) {
  auto links = hop.links();
  if (!links)
    return links.takeError();
  llvm::DenseMap<uint32_t, uint32_t> kept;
  for (const Link &link : **links)
    if (link.relation == Relation::Same)
      kept.try_emplace(link.before, link.after);
  if (kept.empty())
    return std::nullopt;
  auto given = Excerpt::around(*hop.before, line);
  if (!given)
    return given.takeError();
  const ir::Document &before = given->document();
  ir::OpId gone = given->opAt(line);
  if (gone == kNone)
    return std::nullopt;
  auto keptLine = [&](ir::OpId op) {
    return op == kNone ? kNone : kept.lookup_or(given->lineOf(op), kNone);
  };

  std::vector<User> users{{gone, kNone, kNone}};
  llvm::DenseSet<ir::OpId> seen{gone};
  std::optional<Excerpt> result;
  for (uint32_t index = 0, tried = 0; index < users.size() && tried < kMostUsersTried; ++index) {
    uint32_t later = keptLine(users[index].op);
    if (later == kNone) {
      addUsers(before, index, users, seen);
      continue;
    }
    ++tried;
    if (!result || result->ownLine(later) == kNone)
      if (llvm::Error error = Excerpt::around(*hop.after, later).moveInto(result))
        return error;
    ir::OpId found = followBack(before, result->document(), users, index, result->opAt(later));
    if (found == kNone)
      continue;
    uint32_t foundLine = result->lineOf(found);
    bool isInput = llvm::any_of(ir::operandsOf(before, gone), [&](ir::ValueId value) {
      return keptLine(ir::producerOf(before, value)) == foundLine;
    });
    bool sameText = before.ops[gone].fingerprint == result->document().ops[found].fingerprint;
    return Successor{foundLine, sameText && !isInput};
  }
  return std::nullopt;
}

} // namespace passlens::history
