#include "core/diff/Distincts.h"

#include "core/diff/Ballot.h"
#include "core/diff/Sequence.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace passlens::diff {

using ir::RefKind;

void Distincts::Side::add(const ir::Ref &ref, Sample &sample) const {
  constexpr size_t kSampled = 32;
  if (sample.size() >= kSampled)
    return;
  if (ref.kind == RefKind::Distinct)
    sample.insert(numbers.lookup(index.document.text(ref.text)));
  else if (ref.kind == RefKind::Alias && ref.target < samples.size())
    for (uint32_t number : samples[ref.target])
      if (sample.size() < kSampled)
        sample.insert(number);
}

void Distincts::Side::add(const ir::Ref &ref, ir::Fingerprint &hash) const {
  if (ref.kind == RefKind::Distinct)
    hash.append(meanings[numbers.lookup(index.document.text(ref.text))]);
  else if (ref.kind == RefKind::Alias && ref.target < hashes.size())
    hash.append(hashes[ref.target]);
}

template <typename Sum>
Sum Distincts::Side::sumOf(Node node) const {
  Sum sum;
  for (ir::RefId id : index.refsOf(node))
    if (const ir::Ref &ref = index.document.refs[id]; withLocations || ref.element == 0)
      add(ref, sum);
  return sum;
}

template <typename Sum>
void Distincts::Side::sumAliases(std::vector<Sum> &sums) const {
  for (const ir::Definition &definition : index.document.definitions) {
    Sum sum;
    for (const ir::Ref &ref : index.document.refsIn(definition.value))
      add(ref, sum);
    sums.push_back(std::move(sum));
  }
}

void Distincts::Side::read() {
  for (const ir::Ref &ref : index.document.refs)
    if (ref.kind == RefKind::Distinct)
      numbers.try_emplace(index.document.text(ref.text), numbers.size());
  meanings.resize(numbers.size());
  sumAliases(samples);
}

Distincts::Sample Distincts::Side::sampleOf(Node node) const { return sumOf<Sample>(node); }

void Distincts::Side::hashAliases() { sumAliases(hashes); }

uint64_t Distincts::Side::hashOf(Node node) const { return sumOf<ir::Fingerprint>(node).value(); }

Distincts::Distincts(const Pairing &pairing, bool withLocations)
    : isNeeded(pairing.before.document.hasDistincts && pairing.after.document.hasDistincts),
      before(pairing.before, withLocations), after(pairing.after, withLocations) {
  if (!isNeeded)
    return;
  before.read();
  after.read();

  Ballot ballot;
  auto vote = [&](const Sample &left, const Sample &right) {
    for (auto [x, y] : llvm::zip(left, right))
      ballot.vote(x, y);
  };
  for (auto [a, b] : llvm::enumerate(pairing.before.partner))
    if (b != ir::kNone && pairing.sameText(a, b))
      vote(before.sampleOf(a), after.sampleOf(b));
  // These reach what lies too deep for the sample of an op.
  auto aliasKeys = [](const OpIndex &side) {
    return llvm::map_to_vector(side.document.definitions,
                               [](const ir::Definition &alias) { return alias.fingerprint; });
  };
  for (Pair pair : uniquePairs(aliasKeys(pairing.before), aliasKeys(pairing.after)))
    vote(before.samples[pair.before], after.samples[pair.after]);

  uint64_t meaning = 0;
  for (Side *side : {&before, &after})
    for (uint64_t &own : side->meanings)
      own = ++meaning;
  for (auto [x, y, votes] : ballot.winners())
    after.meanings[y] = before.meanings[x];
  before.hashAliases();
  after.hashAliases();
}

} // namespace passlens::diff
