#pragma once

#include "llvm/ADT/iterator.h"

#include <cstdint>
#include <vector>

namespace passlens::ir {

/// The index, or line, that is not there.
constexpr uint32_t kNone = UINT32_MAX;

/// The indices of a list that is linked through the entries of a table.
template <typename Entry, uint32_t Entry::*Link = &Entry::next>
class Chain {
public:
  class Iterator : public llvm::iterator_facade_base<Iterator, std::forward_iterator_tag, uint32_t,
                                                     std::ptrdiff_t, const uint32_t *, uint32_t> {
  public:
    Iterator(const Entry *table, uint32_t index) : table(table), index(index) {}
    uint32_t operator*() const { return index; }
    Iterator &operator++() {
      index = table[index].*Link;
      return *this;
    }
    bool operator==(const Iterator &other) const { return index == other.index; }

  private:
    const Entry *table;
    uint32_t index;
  };

  Chain(const std::vector<Entry> &table, uint32_t first) : table(table.data()), first(first) {}
  Iterator begin() const { return {table, first}; }
  Iterator end() const { return {table, kNone}; }
  bool empty() const { return first == kNone; }

private:
  const Entry *table;
  uint32_t first;
};

} // namespace passlens::ir
