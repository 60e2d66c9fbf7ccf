#include "core/diff/Output.h"
#include "core/diff/Sequence.h"
#include "core/ir/Fingerprint.h"

namespace passlens::diff {
namespace {

/// Lines with their line ends.
struct File {
  explicit File(llvm::StringRef text) {
    while (!text.empty()) {
      size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
      lines.push_back(text.take_front(size));
      keys.push_back(llvm::xxh3_64bits(lines.back()));
      text = text.drop_front(size);
    }
  }

  std::vector<llvm::StringRef> lines;
  std::vector<uint64_t> keys;
};

/// The lines from `begin` to `end` differ.
struct Edit {
  Pair begin;
  Pair end;
};

std::vector<Edit> findEdits(const File &before, const File &after) {
  // Lines that occur once anchor the search, which would lose its way in a long insertion.
  std::vector<Pair> anchors = heaviestChain(uniquePairs(before.keys, after.keys));
  anchors.push_back(
      {static_cast<uint32_t>(before.keys.size()), static_cast<uint32_t>(after.keys.size())});
  std::vector<Edit> edits;
  Pair next;
  auto keep = [&](Pair same) {
    if (next.before < same.before || next.after < same.after)
      edits.push_back({next, same});
    next = {same.before + 1, same.after + 1};
  };
  for (Pair anchor : anchors) {
    Pair start = next;
    if (start.before < anchor.before && start.after < anchor.after)
      for (Pair same : commonSubsequence(
               llvm::ArrayRef(before.keys).slice(start.before, anchor.before - start.before),
               llvm::ArrayRef(after.keys).slice(start.after, anchor.after - start.after)))
        keep({start.before + same.before, start.after + same.after});
    keep(anchor);
  }
  return edits;
}

void appendLines(std::string &out, char sign, const File &file, uint32_t begin, uint32_t end) {
  for (llvm::StringRef line : llvm::ArrayRef(file.lines).slice(begin, end - begin)) {
    out += sign;
    out += line;
    if (!line.ends_with("\n"))
      out += "\n\\ No newline at end of file\n";
  }
}

/// An empty range is given by the line before it.
std::string describeRange(uint32_t begin, uint32_t end) {
  return std::to_string(begin == end ? begin : begin + 1) + "," + std::to_string(end - begin);
}

} // namespace

std::string rawDiff(llvm::StringRef beforeText, llvm::StringRef afterText,
                    llvm::StringRef beforeName, llvm::StringRef afterName, uint32_t context) {
  if (beforeText == afterText)
    return {};
  File before(beforeText);
  File after(afterText);
  std::vector<Edit> edits = findEdits(before, after);
  std::string out = ("--- " + beforeName + "\n+++ " + afterName + "\n").str();
  for (llvm::ArrayRef<Edit> rest = edits; !rest.empty();) {
    size_t count = 1;
    while (count < rest.size() &&
           rest[count].begin.before - rest[count - 1].end.before <= uint64_t{context} * 2)
      ++count;
    llvm::ArrayRef<Edit> hunk = rest.take_front(count);
    rest = rest.drop_front(count);
    Pair begin = hunk.front().begin;
    Pair end = hunk.back().end;
    uint32_t lead = std::min(context, begin.before);
    uint32_t trail = std::min<uint32_t>(context, before.lines.size() - end.before);
    out += "@@ -" + describeRange(begin.before - lead, end.before + trail) + " +" +
           describeRange(begin.after - lead, end.after + trail) + " @@\n";
    uint32_t shown = begin.before - lead;
    for (const Edit &edit : hunk) {
      appendLines(out, ' ', before, shown, edit.begin.before);
      appendLines(out, '-', before, edit.begin.before, edit.end.before);
      appendLines(out, '+', after, edit.begin.after, edit.end.after);
      shown = edit.end.before;
    }
    appendLines(out, ' ', before, shown, shown + trail);
  }
  return out;
}

} // namespace passlens::diff
