#include "core/graph/Accesses.h"

#include "core/graph/Work.h"
#include "core/ir/OpText.h"
#include "core/ir/Syntax.h"

namespace passlens::graph {
namespace {

/// `%buffer[%offset for %length]`, or in a copy `%buffer[%offset]` with the length last.
Range rangeOf(const ir::Document &document, ir::OpId op, llvm::ArrayRef<const ir::Ref *> uses,
              size_t index) {
  if (index + 2 >= uses.size() || !document.text().substr(uses[index]->text.end).starts_with("[%"))
    return {};
  bool isCopy = copies(verbOf(document, op));
  if (!isCopy &&
      document.text({uses[index + 1]->text.end, uses[index + 2]->text.begin}).trim() != "for")
    return {};
  const ir::Ref *size = uses[index + 2];
  // The sizes of the two resources may follow, in braces.
  for (const ir::Ref *use : uses)
    if (isCopy && document.text()[use->text.begin - 1] != '{')
      size = use;
  std::optional<int64_t> begin = ir::constantOf(document, uses[index + 1]->target);
  std::optional<int64_t> length = ir::constantOf(document, size->target);
  if (!begin)
    return {.start = uses[index + 1]->target};
  return {*begin,
          length && *begin >= 0 && *length <= INT64_MAX - *begin ? *begin + *length : INT64_MAX};
}

Use useOf(const ir::Document &document, ir::OpId op, const ir::Ref &use, bool isFirst) {
  llvm::StringRef before = document.text({document.ops[op].text.begin, use.text.begin});
  llvm::StringRef verb = verbOf(document, op);
  bool isCommand = ir::lastComponent(document.ops[op].name) == "call" ||
                   document.ops[op].name.starts_with("hal.");
  if (before.ends_with(" ro ") || document.text(document.ops[op].text).starts_with("%"))
    return isCommand && !copies(verb) && verb != "transfer" ? Use::Unstated : Use::Read;
  if (before.ends_with(" rw ") || before.contains(" outs(") ||
      document.ops[op].name.contains("queue.execute"))
    return Use::Update;
  if (before.ends_with(" wo ") || verb.starts_with("fill") || verb.starts_with("update"))
    return Use::Write;
  if (copies(verb))
    return before.ends_with("target(") || (!isFirst && !before.ends_with("source(")) ? Use::Write
                                                                                     : Use::Read;
  if (verb == "store")
    return isFirst ? Use::Read : Use::Update;
  return isCommand ? Use::Unstated : Use::Read;
}

} // namespace

std::vector<Access> accessesOf(const ir::Document &document, ir::OpId op) {
  llvm::SmallVector<const ir::Ref *> uses;
  for (ir::RefId ref : document.refsOf(op))
    if (document.refs[ref].kind == ir::RefKind::ValueUse)
      uses.push_back(&document.refs[ref]);
  std::vector<Access> accesses;
  accesses.reserve(uses.size());
  for (size_t index = 0; index < uses.size(); ++index)
    accesses.push_back(
        {useOf(document, op, *uses[index], index == 0), rangeOf(document, op, uses, index)});
  return accesses;
}

} // namespace passlens::graph
