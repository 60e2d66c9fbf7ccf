#include "core/diff/Lines.h"

#include "core/diff/LineTokens.h"
#include "core/diff/Sequence.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace passlens::diff {
namespace {

using ir::kNone;
using ir::OpId;
using LineList = llvm::SmallVector<uint32_t, 4>;

struct Half {
  const ir::Document &document;
  const Links &links;
  Lines &lines;
  /// What a line is that the other side lacks.
  Change alone;

  void mark(uint32_t line, Change change) const {
    lines.changes[line] = std::max(lines.changes[line], change);
  }
  void mark(llvm::ArrayRef<uint32_t> list, Change change) const {
    for (uint32_t line : list)
      mark(line, change);
  }

  LineList linesOfOp(OpId id) const {
    const ir::Op &op = document.ops[id];
    LineList list;
    uint32_t line = op.firstLine;
    for (ir::RegionId region : document.regionsOf(id)) {
      for (; line <= document.regions[region].firstLine; ++line)
        list.push_back(line);
      line = std::max(line, document.regions[region].lastLine);
    }
    for (; line <= op.lastLine; ++line)
      list.push_back(line);
    return list;
  }

  LineList linesOfLabel(ir::BlockId id) const {
    const ir::Block &block = document.blocks[id];
    if (block.label.empty())
      return {};
    return llvm::to_vector<4>(
        llvm::seq_inclusive(block.firstLine, document.lineAt(block.header.end - 1)));
  }

  LineList linesOf(const ir::Definition &definition) const {
    return llvm::to_vector<4>(llvm::seq_inclusive(definition.firstLine, definition.lastLine));
  }
};

class LinePairer {
public:
  LinePairer(const ir::Document &left, const ir::Document &right, const Matching &matching,
             bool compareLocations)
      : before{left, matching.before, result.before, Change::Removed},
        after{right, matching.after, result.after, Change::Added},
        compareLocations(compareLocations) {}

  LinePairing run() {
    for (const Half *half : {&before, &after}) {
      half->lines.partners.assign(half->document.lineCount(), kNone);
      half->lines.changes.assign(half->document.lineCount(), Change::None);
      markUnlinked(*half);
    }
    pairOpsAndLabels();
    pairDefinitions();
    return std::move(result);
  }

private:
  static void markUnlinked(const Half &half) {
    for (auto [id, link] : llvm::enumerate(half.links.ops)) {
      if (link.survives())
        continue;
      if (const ir::Op &op = half.document.ops[id]; op.firstLine == op.lastLine)
        half.mark(op.firstLine, half.alone);
      else
        half.mark(half.linesOfOp(id), half.alone);
    }
    for (auto [block, link] : llvm::enumerate(half.links.blocks))
      if (!link.survives())
        half.mark(half.linesOfLabel(block), half.alone);
  }

  void pairOpsAndLabels() {
    // The lines of an op move with those of the ops around it.
    std::vector<uint8_t> displaced(before.links.ops.size());
    for (auto [id, link] : llvm::enumerate(before.links.ops)) {
      if (link.partner == kNone)
        continue;
      const ir::Op &op = before.document.ops[id];
      const ir::Op &other = after.document.ops[link.partner];
      bool moved = link.moved || (op.parent != kNone && displaced[op.parent] != 0);
      displaced[id] = moved ? 1 : 0;
      if (op.firstLine != op.lastLine || other.firstLine != other.lastLine) {
        pairParts(before.linesOfOp(id), after.linesOfOp(link.partner), link.modified, moved);
        continue;
      }
      join(op.firstLine, other.firstLine);
      if (link.modified || moved) {
        before.mark(op.firstLine, link.modified ? Change::Modified : Change::Moved);
        after.mark(other.firstLine, link.modified ? Change::Modified : Change::Moved);
      }
    }
    for (auto [id, link] : llvm::enumerate(before.links.blocks))
      if (link.partner != kNone)
        pairParts(before.linesOfLabel(id), after.linesOfLabel(link.partner), link.modified,
                  link.moved || displaced[before.document.parentOf(id)] != 0);
  }

  void join(uint32_t left, uint32_t right) {
    if (result.before.partners[left] == kNone && result.after.partners[right] == kNone) {
      result.before.partners[left] = right;
      result.after.partners[right] = left;
    }
  }

  void pairParts(llvm::ArrayRef<uint32_t> left, llvm::ArrayRef<uint32_t> right, bool modified,
                 bool moved) {
    if (moved) {
      before.mark(left, Change::Moved);
      after.mark(right, Change::Moved);
    }
    if (modified)
      return pairModified(left, right);
    // However the middle is wrapped, the closing lines belong together.
    if (left.size() > 1 && right.size() > 1)
      join(left.back(), right.back());
    for (auto [x, y] : llvm::zip(left, right))
      join(x, y);
  }

  std::vector<uint64_t> hashes(const Half &half, llvm::ArrayRef<uint32_t> lines) const {
    std::vector<uint64_t> keys;
    for (uint32_t line : lines)
      keys.push_back(readLineTokens(half.document, half.links, line, compareLocations).hash());
    return keys;
  }

  /// Marks only those lines of an op that differ.
  void pairModified(llvm::ArrayRef<uint32_t> left, llvm::ArrayRef<uint32_t> right) {
    std::vector<Pair> common;
    if (left.size() > 1 || right.size() > 1)
      common = commonSubsequence(hashes(before, left), hashes(after, right));
    if (common.size() == left.size() && common.size() == right.size())
      common.clear();
    for (Pair pair : common)
      join(left[pair.before], right[pair.after]);
    common.push_back({static_cast<uint32_t>(left.size()), static_cast<uint32_t>(right.size())});
    Pair start;
    for (Pair end : common) {
      auto removed = left.slice(start.before, end.before - start.before);
      auto added = right.slice(start.after, end.after - start.after);
      before.mark(removed, Change::Modified);
      after.mark(added, Change::Modified);
      for (auto [x, y] : llvm::zip(removed, added))
        join(x, y);
      start = {end.before + 1, end.after + 1};
    }
  }

  /// Aliases pair up by their values, as their names change from dump to dump.
  void pairDefinitions() {
    auto isChange = [](Change change) { return change != Change::None; };
    bool opsChanged = llvm::any_of(result.before.changes, isChange) ||
                      llvm::any_of(result.after.changes, isChange);
    auto valueKey = [](const ir::Definition &definition) { return definition.fingerprint >> 1; };
    auto findLost = [&](const Half &half, const Half &other) {
      llvm::DenseMap<uint64_t, const ir::Definition *> others;
      for (const ir::Definition &definition : other.document.definitions)
        others.try_emplace(valueKey(definition), &definition);
      std::vector<const ir::Definition *> lost;
      for (const ir::Definition &definition : half.document.definitions) {
        const ir::Definition *same = others.lookup(valueKey(definition));
        if (same && &half == &before)
          pairParts(half.linesOf(definition), other.linesOf(*same), false, false);
        // Where all ops are the same, an alias in use is only another way to print them.
        bool matters = definition.kind == ir::DefinitionKind::Location
                           ? compareLocations && opsChanged
                           : opsChanged || !definition.used;
        if (!same && matters)
          lost.push_back(&definition);
      }
      return lost;
    };
    std::vector<const ir::Definition *> removed = findLost(before, after);
    llvm::DenseMap<llvm::StringRef, const ir::Definition *> byName;
    std::vector<const ir::Definition *> added = findLost(after, before);
    for (const ir::Definition *definition : added)
      byName[definition->name] = definition;
    for (const ir::Definition *definition : removed) {
      if (const ir::Definition *namesake = std::exchange(byName[definition->name], nullptr))
        pairParts(before.linesOf(*definition), after.linesOf(*namesake), true, false);
      else
        before.mark(before.linesOf(*definition), Change::Removed);
    }
    for (const ir::Definition *definition : added)
      if (result.after.partners[definition->firstLine] == kNone)
        after.mark(after.linesOf(*definition), Change::Added);
  }

  LinePairing result;
  Half before;
  Half after;
  bool compareLocations;
};

} // namespace

LinePairing pairLines(const ir::Document &before, const ir::Document &after,
                      const Matching &matching, bool compareLocations) {
  return LinePairer(before, after, matching, compareLocations).run();
}

std::vector<Row> arrangeRows(const LinePairing &lines) {
  uint32_t leftCount = lines.before.partners.size();
  uint32_t rightCount = lines.after.partners.size();
  std::vector<Pair> pairs;
  pairs.reserve(leftCount + 1);
  for (uint32_t line = 0; line < leftCount; ++line)
    if (lines.before.partners[line] != kNone)
      pairs.emplace_back(line, lines.before.partners[line]);
  if (!rise(pairs)) {
    std::vector<uint64_t> weights;
    weights.reserve(pairs.size());
    for (Pair pair : pairs)
      weights.push_back(lines.before.changes[pair.before] == Change::None ? leftCount : 1);
    pairs = heaviestChain(std::move(pairs), weights);
  }
  pairs.push_back({leftCount, rightCount});

  std::vector<Row> rows;
  rows.reserve(leftCount + rightCount + 1 - pairs.size());
  Pair next;
  auto takeBefore = [&] { return Cell{next.before, lines.before.changes[next.before++]}; };
  auto takeAfter = [&] { return Cell{next.after, lines.after.changes[next.after++]}; };
  for (Pair end : pairs) {
    while (next.before < end.before || next.after < end.after) {
      bool left = next.before < end.before;
      bool right = next.after < end.after;
      if (left && right) {
        // A line that is no change, such as a comment, shares its row with no line that is one.
        bool leftChanged = lines.before.changes[next.before] != Change::None;
        bool rightChanged = lines.after.changes[next.after] != Change::None;
        left = !leftChanged || rightChanged;
        right = !rightChanged || leftChanged;
      }
      rows.emplace_back(left ? takeBefore() : Cell{}, right ? takeAfter() : Cell{});
    }
    if (end.before < leftCount)
      rows.emplace_back(takeBefore(), takeAfter());
  }
  return rows;
}

std::vector<RowRange> findChanges(llvm::ArrayRef<Row> rows) {
  std::vector<RowRange> runs;
  for (uint32_t row = 0; row < rows.size(); ++row) {
    if (!rows[row].changed())
      continue;
    if (runs.empty() || runs.back().end < row)
      runs.emplace_back(row, row);
    ++runs.back().end;
  }
  return runs;
}

} // namespace passlens::diff
