#pragma once

#include <random>
#include <string>
#include <vector>

namespace passlens::test {

/// A function with blocks, loops and few kinds of op, so that much of it repeats.
class RandomProgram {
public:
  RandomProgram(unsigned seed, int size);

  /// Each `naming` gives other names to values, blocks and aliases, and another indentation.
  std::string print(unsigned naming) const;
  /// Makes one change to what the function means, and describes it.
  std::string mutate();

private:
  enum class Kind { Constant, Binary, Store, LoopBegin, LoopEnd, Branch, Label };

  struct Line {
    Kind kind;
    /// The value that it defines, or the block that it starts.
    int id = 0;
    int variant = 0;
    std::vector<int> operands;
    int successor = 0;
  };

  int below(int limit) { return static_cast<int>(random() % limit); }
  std::vector<int> visibleAt(size_t place) const;
  int pickValue(size_t place);
  std::string tryMutation(size_t place);

  std::mt19937 random;
  int variants;
  int nextId = 2;
  std::vector<int> labels;
  std::vector<Line> lines;
};

} // namespace passlens::test
