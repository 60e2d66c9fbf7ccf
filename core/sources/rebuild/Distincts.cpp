#include "core/sources/rebuild/Distincts.h"

#include "core/diff/Ballot.h"
#include "core/diff/Matching.h"
#include "core/ir/Characters.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/xxhash.h"

namespace passlens::logs {
namespace {

/// Blanks out the `#llvm.file` of `#llvm.file<...>`, which the printer leaves out in some places.
std::string withoutKinds(llvm::StringRef text) {
  std::string blanked = text.str();
  for (size_t at = text.find('#'); at < text.size(); at = text.find('#', at + 1))
    if (size_t end = ir::endOfName(text, at + 1); ir::characterAt(text, end) == '<')
      std::fill(blanked.begin() + at, blanked.begin() + end, ' ');
  return blanked;
}

/// Gives the distinct attributes of a text dense indices.
class Numbers {
public:
  explicit Numbers(llvm::StringRef text) : document(ir::Document::read(withoutKinds(text))) {}

  uint32_t indexOf(const ir::Ref &ref) {
    return indices.insert({document->text(ref.text), indices.size()}).first->second;
  }
  llvm::StringRef spelling(uint32_t index) const { return indices.begin()[index].first; }

  llvm::SmallVector<uint32_t> heldBy(ir::OpId op) {
    llvm::SmallVector<uint32_t> held;
    for (ir::RefId id : document->refsOf(op))
      if (document->refs[id].kind == ir::RefKind::Distinct)
        held.push_back(indexOf(document->refs[id]));
    return held;
  }

  const ir::DocumentPtr document;

private:
  llvm::MapVector<llvm::StringRef, uint32_t> indices;
};

} // namespace

std::string renumberDistincts(llvm::StringRef dump, llvm::StringRef old) {
  Numbers before(old), after(dump);
  diff::Matching matching = diff::matchOps(*before.document, *after.document);
  diff::Ballot ballot;
  for (auto [op, link] : llvm::enumerate(matching.after.ops)) {
    if (link.partner == ir::kNone)
      continue;
    auto earlier = before.heldBy(link.partner), later = after.heldBy(op);
    if (earlier.size() == later.size())
      for (auto [x, y] : llvm::zip(earlier, later))
        ballot.vote(x, y);
  }
  llvm::DenseMap<uint32_t, llvm::StringRef> known;
  for (auto [x, y, votes] : ballot.winners())
    known[y] = before.spelling(x);

  constexpr uint64_t kFirstNew = 1'000'000'000;
  uint64_t firstNew = kFirstNew + llvm::xxh3_64bits(dump) % kFirstNew;
  std::string out;
  size_t copied = 0;
  for (const ir::Ref &ref : after.document->refs) {
    if (ref.kind != ir::RefKind::Distinct)
      continue;
    uint32_t index = after.indexOf(ref);
    out += dump.slice(std::exchange(copied, ref.text.end), ref.text.begin);
    out += known.contains(index) ? known[index].str() : std::to_string(firstNew + index);
  }
  return out += dump.substr(copied);
}

} // namespace passlens::logs
