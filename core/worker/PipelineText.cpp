#include "core/worker/PipelineText.h"

#include "core/support/Errors.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens {

using llvm::StringRef;

llvm::Expected<std::vector<PipelineLeaf>> findLeaves(StringRef pipeline) {
  std::vector<PipelineLeaf> leaves;
  std::vector<std::string> nesting;
  size_t start = 0, braces = 0;
  char previous = ',';
  auto unbalanced = [&](StringRef kind) {
    return makeError("the {0} of the pipeline '{1}' do not match", kind, pipeline);
  };
  for (size_t at = 0; at <= pipeline.size(); ++at) {
    char next = at < pipeline.size() ? pipeline[at] : ',';
    if (next == '}' && !braces)
      return unbalanced("braces");
    braces += (next == '{') - (next == '}');
    if (braces || !StringRef("(),").contains(next))
      continue;
    StringRef text = pipeline.slice(std::exchange(start, at + 1), at).trim();
    if (std::exchange(previous, next) == ')' && (next == '(' || !text.empty()))
      return makeError("a comma is missing before '{0}' in the pipeline '{1}'", text, pipeline);
    if (next == '(')
      nesting.push_back(text.str());
    else if (!text.empty())
      leaves.push_back({nesting, text});
    if (next == ')' && nesting.empty())
      return unbalanced("parentheses");
    if (next == ')')
      nesting.pop_back();
  }
  if (braces || !nesting.empty())
    return unbalanced(braces ? "braces" : "parentheses");
  return leaves;
}

StringRef withoutAnchor(StringRef pipeline) {
  auto [name, rest] = pipeline.trim().split('(');
  bool hasAnchor = llvm::is_contained<StringRef>({"builtin.module", "any"}, name.trim()) &&
                   rest.consume_back(")") && !llvm::errorToBool(findLeaves(rest).takeError());
  return hasAnchor ? rest : pipeline;
}

std::vector<llvm::StringRef> splitOptions(llvm::StringRef options) {
  std::vector<llvm::StringRef> parts;
  size_t depth = 0, start = 0;
  char quote = 0;
  for (size_t at = 0; at <= options.size(); ++at) {
    char next = at < options.size() ? options[at] : ' ';
    if (quote || next == '"' || next == '\'')
      quote = quote == next ? 0 : quote ? quote : next;
    else if (next == '{' || (next == '}' && depth))
      depth += next == '{' ? 1 : -1;
    else if (next == ' ' && !depth)
      if (llvm::StringRef option = options.slice(std::exchange(start, at + 1), at); !option.empty())
        parts.push_back(option);
  }
  return parts;
}

llvm::Expected<std::vector<PassInfo>> parsePipeline(StringRef pipeline) {
  auto leaves = findLeaves(withoutAnchor(pipeline));
  if (!leaves)
    return leaves.takeError();
  std::vector<PassInfo> passes;
  for (const PipelineLeaf &leaf : *leaves) {
    if (leaf.text.contains('{') && !leaf.text.ends_with("}"))
      return makeError("a comma is missing after the options in '{0}'", leaf.text);
    passes.push_back(
        {.argument = leaf.name().str(), .options = leaf.options().str(), .nesting = leaf.nesting});
  }
  return passes;
}

std::string spellPipeline(llvm::ArrayRef<PassInfo> passes) {
  return "builtin.module(" +
         llvm::join(llvm::map_range(passes, std::mem_fn(&PassInfo::spelling)), ",") + ")";
}

} // namespace passlens
