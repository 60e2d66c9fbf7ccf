#include "core/runs/LineMatcher.h"

#include "core/sources/log/Lines.h"
#include "core/support/Errors.h"
#include "core/support/Utf8.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>
#include <re2/filtered_re2.h>
#include <re2/re2.h>

namespace passlens {
namespace {

using llvm::StringRef;

RE2::Options lineOptions() {
  RE2::Options options(RE2::Quiet);
  options.set_never_nl(true);
  options.set_never_capture(true);
  return options;
}

std::string excerptOf(StringRef line, size_t match) {
  constexpr size_t kLead = 80, kLength = 200;
  auto continues = [&](size_t at) { return at < line.size() && isContinuation(line[at]); };
  size_t from = match - std::min(match, kLead), to = std::min(line.size(), from + kLength);
  while (continues(from))
    ++from;
  while (continues(to))
    ++to;
  return (from ? "…" : "") + line.slice(from, to).ltrim().str() + (to < line.size() ? "…" : "");
}

/// Many lines are searched at once, so `\A` and `\z` must mean the ends of a line.
std::string anchorToLines(StringRef pattern) {
  std::string anchored = "(?m)";
  while (!pattern.empty()) {
    size_t length = pattern.starts_with("\\Q") ? pattern.find("\\E")
                    : pattern.front() == '\\'  ? 2
                                               : 1;
    StringRef piece = pattern.take_front(length);
    anchored += piece == "\\A" ? "^" : piece == "\\z" ? "$" : piece;
    pattern = pattern.drop_front(piece.size());
  }
  return anchored;
}

/// Words of which every match holds one, as RE2 finds them; as few and as long as will do.
std::vector<std::string> findClues(const std::string &pattern) {
  constexpr int kMinLength = 3;
  constexpr size_t kMaxClues = 6, kMaxWeighed = 64;
  re2::FilteredRE2 filter(kMinLength);
  std::vector<std::string> words, clues;
  int id = 0;
  // RE2 would fold the case of letters beyond ASCII, which MLIR never prints.
  if (!llvm::isASCII(pattern) || StringRef(pattern).contains("\\x") ||
      filter.Add(pattern, lineOptions(), &id) != RE2::NoError)
    return {};
  filter.Compile(&words);
  if (words.size() > kMaxWeighed ||
      !llvm::all_of(words, [](StringRef word) { return llvm::isASCII(word); }))
    return {};

  // A word is no clue if a match needs more than it and the other words that are none.
  std::vector<int> byLength(words.size()), harmless;
  std::iota(byLength.begin(), byLength.end(), 0);
  std::ranges::sort(byLength, {}, [&](int word) { return words[word].size(); });
  auto mayMatch = [&] {
    std::vector<int> patterns;
    filter.AllPotentials(harmless, &patterns);
    return !patterns.empty();
  };
  if (mayMatch())
    return {};
  for (int word : byLength) {
    harmless.push_back(word);
    if (mayMatch()) {
      harmless.pop_back();
      clues.push_back(words[word]);
    }
  }
  return clues.size() <= kMaxClues ? clues : std::vector<std::string>();
}

/// As `text.find_insensitive`, several times as fast as RE2's automaton.
size_t findClue(StringRef text, StringRef clue, size_t from) {
  constexpr size_t kBlock = 64;
  constexpr char kCaseBit = 0x20;
  size_t middle = clue.size() / 2, last = clue.size() - 1;
  auto fold = [](char c) { return static_cast<char>(c | kCaseBit); };
  std::array letters{fold(clue[0]), fold(clue[middle]), fold(clue[last])};
  for (; from + kBlock + last <= text.size(); from += kBlock) {
    const char *block = text.data() + from;
    // It has no branch, so that it is compiled to vector instructions.
    auto mayStart = [&](size_t at) -> uint8_t {
      return static_cast<char>((fold(block[at]) ^ letters[0]) |
                               (fold(block[at + middle]) ^ letters[1]) |
                               (fold(block[at + last]) ^ letters[2])) == 0;
    };
    uint8_t any = 0;
    for (size_t at = 0; at < kBlock; ++at)
      any |= mayStart(at);
    for (size_t at = 0; any && at < kBlock; ++at)
      if (mayStart(at) && text.substr(from + at).starts_with_insensitive(clue))
        return from + at;
  }
  return text.find_insensitive(clue, from);
}

} // namespace

llvm::Error LineMatcher::check(StringRef pattern) {
  RE2 regex(pattern.str(), lineOptions());
  if (regex.ok())
    return llvm::Error::success();
  return makeError("not a regular expression ({0}); put \\ before a character to match it as it is",
                   regex.error());
}

LineMatcher::LineMatcher(StringRef pattern)
    : regex(std::make_unique<RE2>(anchorToLines(pattern), lineOptions())),
      clues(findClues(regex->pattern())) {}

LineMatcher::~LineMatcher() = default;

void LineMatcher::findBetween(StringRef text, size_t begin, size_t end, LineMatches &found) const {
  re2::StringPiece whole(text.data(), text.size()), match;
  while (begin < end && regex->Match(whole, begin, end, RE2::UNANCHORED, &match, /*nsubmatch=*/1)) {
    size_t start = match.data() - text.data();
    size_t lineEnd = std::min(text.find('\n', start), text.size());
    if (start == text.size() && text.ends_with('\n'))
      break;
    if (found.count++ == 0) {
      size_t lineStart = logs::lengthOfWholeLines(text.take_front(start));
      found.line = logs::countLines(text.take_front(lineStart));
      found.excerpt = excerptOf(text.slice(lineStart, lineEnd), start - lineStart);
    }
    begin = lineEnd + 1;
  }
}

LineMatches LineMatcher::find(StringRef text) const {
  LineMatches found;
  if (clues.empty()) {
    findBetween(text, 0, text.size(), found);
    return found;
  }
  auto places = llvm::map_to_vector(clues, [&](StringRef clue) { return findClue(text, clue, 0); });
  for (size_t at = 0; (at = *llvm::min_element(places)) != StringRef::npos;) {
    size_t end = std::min(text.find('\n', at), text.size());
    findBetween(text, logs::lengthOfWholeLines(text.take_front(at)), end, found);
    for (auto [clue, place] : llvm::zip_equal(clues, places))
      if (place <= end)
        place = findClue(text, clue, std::min(end + 1, text.size()));
  }
  return found;
}

} // namespace passlens
