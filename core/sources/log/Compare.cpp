#include "core/sources/log/Compare.h"

#include "core/ir/Characters.h"
#include "core/sources/log/Lines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Endian.h"

#include <array>

namespace passlens::logs {
namespace {

using llvm::StringRef;

constexpr unsigned kMaxDepth = 256;

bool isAliasSigil(char c) { return c == '#' || c == '!'; }

/// The part of a value's name that no numbering changes. It also tells `%d` from `%s` in a string.
StringRef stemOf(StringRef name) { return name.rtrim("0123456789_"); }

/// The number of equal bytes before a newline, an alias or, if `renumbered`, a value or a `[`.
size_t plainEqualLength(StringRef left, StringRef right, bool renumbered) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  // The lowest bit that this sets is in the first byte of `word` that equals `byte`.
  auto holds = [](uint64_t word, uint8_t byte) {
    word ^= kOnes * byte;
    return (word - kOnes) & ~word & (kOnes << 7);
  };
  char value = renumbered ? '%' : '\n', bracket = renumbered ? '[' : '\n';
  size_t size = std::min(left.size(), right.size()), at = 0;
  for (; at + 8 <= size; at += 8) {
    uint64_t word = llvm::support::endian::read64le(left.data() + at);
    uint64_t stops = (word ^ llvm::support::endian::read64le(right.data() + at)) |
                     holds(word, '\n') | holds(word | kOnes * ('#' ^ '!'), '#') |
                     holds(word, value) | holds(word, bracket);
    if (stops)
      return at + llvm::countr_zero(stops) / 8;
  }
  while (at < size && left[at] == right[at] && left[at] != '\n' && left[at] != value &&
         left[at] != bracket && !isAliasSigil(left[at]))
    ++at;
  return at;
}

/// A place in a text, perhaps inside the definitions of aliases.
struct Cursor {
  StringRef rest;
  const Aliases *aliases = nullptr;
  llvm::SmallVector<StringRef, 4> suspended;

  bool atEnd() {
    while (rest.empty() && !suspended.empty())
      rest = suspended.pop_back_val();
    return rest.empty();
  }
  void skip(size_t count) { rest = rest.drop_front(count); }
  StringRef definition() const {
    return aliases && isAliasSigil(rest.front()) ? aliases->find(ir::leadingName(rest))
                                                 : StringRef();
  }
  /// Goes into the alias here, spelled in the way that `other` goes on.
  bool enter(StringRef value, char other) {
    suspended.push_back(rest.drop_front(ir::leadingName(rest).size()));
    rest = other == '<' && !withoutKind(value).empty() ? withoutKind(value) : value;
    return suspended.size() <= kMaxDepth;
  }
};

class Comparer {
public:
  explicit Comparer(bool renumbered) : renumbered(renumbered) {}

  /// Whether `right` goes on with all of `left`.
  bool consume(Cursor left, Cursor &right) {
    if (left.aliases != leftAliases) {
      leftAliases = left.aliases;
      sameTables = left.aliases && right.aliases && left.aliases->sameAs(*right.aliases);
    }
    numbers[0].clear();
    numbers[1].clear();
    return walk(left, right, 0);
  }

  /// It may be only the numbers of distinct attributes that differ.
  bool stoppedInDistinct = false;

private:
  bool walk(Cursor &left, Cursor &right, unsigned depth) {
    while (!left.atEnd()) {
      if (right.atEnd())
        return false;
      size_t length = plainEqualLength(left.rest, right.rest, renumbered);
      StringRef equal = left.rest.take_front(length);
      left.skip(length);
      right.skip(length);
      if (left.rest.empty() || right.rest.empty())
        continue;
      if (left.rest.front() == '[' && right.rest.front() == '[' ? !takeBracket(left, right, length)
                                                                : !takeToken(left, right, depth)) {
        stoppedInDistinct |= equal.rtrim("0123456789").ends_with(ir::kDistinctOpening);
        return false;
      }
    }
    return true;
  }

  /// Both have just passed `equalBytes`, and stand at a `[`.
  bool takeBracket(Cursor &left, Cursor &right, size_t equalBytes) {
    auto numberAt = [&](StringRef rest) {
      StringRef digits = rest.drop_front().take_while(llvm::isDigit);
      return ir::surroundDistinctNumber({rest.data() - equalBytes, equalBytes + 1},
                                        rest.substr(1 + digits.size()))
                 ? digits
                 : StringRef();
    };
    StringRef one = numberAt(left.rest), other = numberAt(right.rest);
    left.skip(1 + one.size());
    right.skip(1 + other.size());
    return (one.empty() && other.empty()) || numberOf(0, one) == numberOf(1, other);
  }

  bool takeToken(Cursor &left, Cursor &right, unsigned depth) {
    char first = left.rest.front(), other = right.rest.front();
    if (first == '\n' && other == '\n') {
      for (Cursor *cursor : {&left, &right})
        cursor->skip(1 + indentOf(cursor->rest.drop_front()));
      return true;
    }
    if (!isAliasSigil(first) && !isAliasSigil(other) && (first != '%' || other != '%'))
      return false;

    StringRef leftName = ir::leadingName(left.rest), rightName = ir::leadingName(right.rest);
    auto skipBoth = [&] {
      left.skip(leftName.size());
      right.skip(rightName.size());
      return true;
    };
    if (first == '%' && other == '%')
      return stemOf(leftName) == stemOf(rightName) &&
             numberOf(0, leftName) == numberOf(1, rightName) && skipBoth();
    // Where only one side has aliases, a name on both sides lies in a string or is not an alias.
    if (leftName == rightName && (sameTables || !left.aliases || !right.aliases))
      return skipBoth();
    StringRef leftValue = left.definition(), rightValue = right.definition();
    if (!leftValue.empty() && !rightValue.empty())
      return sameDefinition({leftValue, left.aliases}, {rightValue, right.aliases}, depth) &&
             skipBoth();
    if (leftName == rightName)
      return skipBoth();
    if (!leftValue.empty())
      return left.enter(leftValue, other);
    return !rightValue.empty() && right.enter(rightValue, first);
  }

  bool sameDefinition(Cursor left, Cursor right, unsigned depth) {
    std::pair key(left.rest.data(), right.rest.data());
    if (equalDefinitions.contains(key))
      return true;
    if (depth == kMaxDepth || !walk(left, right, depth + 1) || !right.atEnd())
      return false;
    equalDefinitions.insert(key);
    return true;
  }

  unsigned numberOf(int side, StringRef name) {
    return numbers[side].try_emplace(name, numbers[side].size()).first->second;
  }

  bool renumbered;
  const Aliases *leftAliases = nullptr;
  bool sameTables = false;
  llvm::DenseSet<std::pair<const char *, const char *>> equalDefinitions;
  std::array<llvm::DenseMap<StringRef, unsigned>, 2> numbers;
};

/// Whether the end of `text` is within the name of a value.
bool endsInValue(StringRef text) {
  while (!text.empty() && (llvm::isAlnum(text.back()) || text.back() == '_'))
    text = text.drop_back();
  return text.ends_with('%');
}

using Histogram = std::array<uint16_t, 1024>;

Histogram countWords(StringRef text) {
  Histogram counts{};
  uint32_t hash = 0;
  bool isValue = false;
  text = text.take_front(kSimilarityBytes);
  for (size_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    // Locations are long, and are spelled out in some dumps only.
    if (c == '(' && text.take_front(at).ends_with(" loc")) {
      for (int depth = 1; depth && ++at < text.size();)
        depth += (text[at] == '(') - (text[at] == ')');
      hash = 0;
      continue;
    }
    if (llvm::isAlnum(c) || c == '_' || c == '.') {
      hash = (hash ^ static_cast<uint8_t>(c)) * 0x9E3779B1;
      continue;
    }
    if (hash && !isValue)
      ++counts[hash >> 22];
    hash = 0;
    isValue = c == '%';
  }
  return counts;
}

} // namespace

bool sameIr(llvm::ArrayRef<Piece> pieces, Piece other, bool renumbered, AliasCache &aliases) {
  std::shared_ptr<const Aliases> rightAliases = aliases.of(other.module), leftAliases, previous;
  Comparer comparer(renumbered);
  Cursor right{other.text, rightAliases.get()};
  for (Piece piece : pieces) {
    // The comparer knows a table by its address, so the last one must outlive the next.
    previous = std::exchange(leftAliases, aliases.of(piece.module));
    right.skip(indentOf(right.rest));
    Cursor start = right;
    Cursor left{piece.text.drop_front(indentOf(piece.text)), leftAliases.get()};
    if (comparer.consume(left, right))
      continue;
    // Names are slow to match up, so that waits until they are seen to differ.
    bool isMixed = pieces.size() > 1 || !piece.module != !other.module;
    if (renumbered ||
        !(comparer.stoppedInDistinct || (isMixed && right.suspended.empty() &&
                                         endsInValue(other.text.drop_back(right.rest.size())))))
      return false;
    right = start;
    if (!Comparer(/*renumbered=*/true).consume(left, right))
      return false;
  }
  return right.atEnd();
}

double similarity(StringRef left, StringRef right) {
  Histogram leftCounts = countWords(left), rightCounts = countWords(right);
  unsigned shared = 0, total = 0;
  for (size_t bucket = 0; bucket < leftCounts.size(); ++bucket) {
    shared += std::min(leftCounts[bucket], rightCounts[bucket]);
    total += leftCounts[bucket] + rightCounts[bucket];
  }
  return total ? 2.0 * shared / total : 1;
}

} // namespace passlens::logs
