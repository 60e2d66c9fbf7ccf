// The printer numbers `distinct[N]` attributes afresh in each dump, as it does values.
#pragma once

#include "core/diff/Pairing.h"
#include "core/ir/Fingerprint.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace passlens::diff {

/// Guesses which distinct attribute of one side is which of the other. The guess is one to one, so
/// a wrong one shows too many ops as modified, and never too few.
class Distincts {
public:
  Distincts(const Pairing &pairing, bool withLocations);

  /// Whether two ops, or labels, that have the same text hold other distinct attributes.
  bool differ(Node a, Node b) const { return isNeeded && before.hashOf(a) != after.hashOf(b); }

private:
  using Sample = llvm::SmallSetVector<uint32_t, 4>;

  /// Numbers one side's attributes densely.
  class Side {
  public:
    Side(const OpIndex &index, bool withLocations) : index(index), withLocations(withLocations) {}

    void read();
    /// The first few that it holds, through aliases too.
    Sample sampleOf(Node node) const;
    /// Hashes each alias, once `meanings` is filled in.
    void hashAliases();
    uint64_t hashOf(Node node) const;

    /// By alias.
    std::vector<Sample> samples;
    /// By attribute: equal on the two sides for those that stand for each other.
    std::vector<uint64_t> meanings;

  private:
    void add(const ir::Ref &ref, Sample &sample) const;
    void add(const ir::Ref &ref, ir::Fingerprint &hash) const;
    template <typename Sum>
    Sum sumOf(Node node) const;
    template <typename Sum>
    void sumAliases(std::vector<Sum> &sums) const;

    const OpIndex &index;
    bool withLocations;
    llvm::StringMap<uint32_t> numbers;
    std::vector<ir::Fingerprint> hashes;
  };

  bool isNeeded;
  Side before, after;
};

} // namespace passlens::diff
