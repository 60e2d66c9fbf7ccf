#include "core/debug/PassCompletion.h"

#include "core/support/Errors.h"
#include "core/worker/PipelineText.h"

#include "llvm/ADT/StringExtras.h"

#include <array>

namespace passlens::debug {
namespace {

using catalog::PassDoc;
using catalog::PassOption;
using llvm::StringRef;

StringRef lastWord(StringRef text, StringRef separators) {
  return text.drop_front(text.find_last_of(separators) + 1);
}

/// Where the innermost brace that is still open stands.
size_t findOpenBrace(StringRef text) {
  std::vector<size_t> open{StringRef::npos};
  for (auto [at, next] : llvm::enumerate(text))
    if (next == '{')
      open.push_back(at);
    else if (next == '}' && open.size() > 1)
      open.pop_back();
  return open.back();
}

const PassOption *findOption(const PassDoc &pass, StringRef name) {
  auto found = std::ranges::find(pass.options, name, &PassOption::name);
  return found == pass.options.end() ? nullptr : &*found;
}

/// Collects choices for the last word of a text. The closer one is to the word, the earlier it is.
class Ranking {
public:
  Ranking(StringRef typed, StringRef word) : before(typed.drop_back(word.size())), word(word) {}

  void offer(const std::string &label, const std::string &help, StringRef suffix,
             const PassDoc *pass) {
    StringRef name = label;
    size_t rank =
        (name != word) + !name.starts_with_insensitive(word) + !name.contains_insensitive(word);
    if (rank < 3 || StringRef(help).contains_insensitive(word))
      ranks[rank].push_back({label, help, (before + name + suffix).str(), pass});
  }

  bool hasExact() const { return !ranks[0].empty(); }
  void moveTo(Completions &completions) {
    for (std::vector<Completion> &rank : ranks)
      std::ranges::move(rank, std::back_inserter(completions.choices));
  }

private:
  StringRef before, word;
  std::array<std::vector<Completion>, 4> ranks;
};

void completeOptions(StringRef typed, Completions &completions) {
  const PassDoc &pass = *completions.pass;
  StringRef word = lastWord(typed, "{ ");
  auto [name, value] = word.split('=');
  const PassOption *option = word.contains('=') ? findOption(pass, name) : nullptr;
  Ranking ranking(typed, option ? value : word);
  if (!option) {
    for (const PassOption &each : pass.options)
      ranking.offer(each.name, each.help, "=", &pass);
  } else if (option->type == "bool") {
    for (const char *truth : {"true", "false"})
      ranking.offer(truth, "", "", &pass);
  } else {
    for (const catalog::Choice &choice : option->choices)
      ranking.offer(choice.value, choice.help, "", &pass);
  }
  bool hasValue = option && ranking.hasExact();
  ranking.moveTo(completions);
  completions.isWhole = hasValue || completions.choices.empty();
}

} // namespace

const PassDoc *findPass(Catalog passes, StringRef argument) {
  const auto *found =
      llvm::partition_point(passes, [&](const PassDoc &pass) { return pass.argument < argument; });
  return found != passes.end() && found->argument == argument ? found : nullptr;
}

Completions complete(Catalog passes, StringRef typed) {
  Completions completions;
  if (size_t brace = findOpenBrace(typed); brace != StringRef::npos) {
    completions.pass = findPass(passes, lastWord(typed.take_front(brace).rtrim(), "(, "));
    completions.isWhole = !completions.pass;
    if (completions.pass)
      completeOptions(typed, completions);
    return completions;
  }
  StringRef word = lastWord(typed, "(, ");
  if (word.ends_with("}") || word.ends_with(")") || typed.ends_with(" "))
    return {.isWhole = true};
  // As a flag of `mlir-opt`.
  Ranking ranking(typed.drop_back(word.size()).empty() ? word.ltrim('-') : typed, word.ltrim('-'));
  for (const PassDoc &pass : passes)
    ranking.offer(pass.argument, pass.summary, "", &pass);
  completions.isWhole = ranking.hasExact();
  ranking.moveTo(completions);
  completions.isWhole |= completions.choices.empty();
  return completions;
}

llvm::Expected<std::vector<PassInfo>> readTypedPasses(Catalog passes, StringRef typed) {
  std::string closed = typed.trim().ltrim('-').str();
  for (auto [open, close] : {std::pair('{', '}'), std::pair('(', ')')})
    if (typed.count(open) > typed.count(close))
      closed.append(typed.count(open) - typed.count(close), close);
  auto read = parsePipeline(closed);
  if (!read)
    return read.takeError();
  for (PassInfo &pass : *read) {
    const PassDoc *known = findPass(passes, pass.argument);
    if (!known)
      return makeError("there is no pass '{0}'", pass.argument);
    for (StringRef option : splitOptions(pass.options))
      if (StringRef name = option.split('=').first; !findOption(*known, name))
        return makeError("'{0}' has no option '{1}'", pass.argument, name);
    pass.description = known->summary;
    // As the worker would nest it, so that it compares equal to the step that it gives.
    if (pass.nesting.empty() && !known->anchor.empty() && known->anchor != "builtin.module")
      pass.nesting = {known->anchor};
  }
  return read;
}

} // namespace passlens::debug
