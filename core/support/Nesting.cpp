#include "core/ir/Characters.h"
#include "core/support/Errors.h"
#include "core/support/Limits.h"
#include "core/support/Text.h"

#include "llvm/ADT/DenseMap.h"

namespace passlens::limits {
namespace {

/// Where the nesting first passes the limit, or npos.
size_t findExcessNesting(llvm::StringRef text) {
  std::string open;
  // An alias nests as deeply as its definition does.
  llvm::DenseMap<llvm::StringRef, size_t> aliasDepths;
  llvm::StringRef defined;
  auto reach = [&](size_t depth) {
    if (!defined.empty())
      aliasDepths[defined] = std::max(aliasDepths.lookup(defined), depth);
    return depth > kNesting;
  };
  // A `<` may be a comparison, and then nothing closes it.
  auto dropAngles = [&] { open.resize(llvm::StringRef(open).rtrim('<').size()); };
  for (size_t at = 0; at < text.size(); ++at) {
    switch (text[at]) {
    case '{':
    case '(':
    case '[':
    case '<':
      open += text[at];
      if (reach(open.size()))
        return at;
      break;
    case '}':
    case ')':
    case ']':
      dropAngles();
      if (!open.empty())
        open.pop_back();
      break;
    case '>':
      if (open.ends_with('<') && text[at - 1] != '-')
        open.pop_back();
      break;
    case '%':
      // No type or attribute holds a value.
      dropAngles();
      break;
    case '"':
      at = ir::endOfString(text, at + 1) - 1;
      break;
    case '#':
    case '!': {
      llvm::StringRef name = ir::leadingName(text.substr(at));
      if (open.empty() && text.substr(at + name.size()).ltrim(' ').starts_with('='))
        defined = name;
      else if (reach(open.size() + aliasDepths.lookup(name)))
        return at;
      break;
    }
    case '\n':
      if (open.empty())
        defined = {};
      break;
    case '/':
      if (text.substr(at).starts_with("//"))
        at = std::min(text.find('\n', at), text.size());
      break;
    default:
      break;
    }
  }
  return llvm::StringRef::npos;
}

} // namespace

llvm::Error checkNesting(llvm::StringRef name, llvm::StringRef module) {
  size_t at = isMlirBytecode(module) ? llvm::StringRef::npos : findExcessNesting(module);
  if (at == llvm::StringRef::npos)
    return llvm::Error::success();
  return makeError("{0}:{1}: the nesting is deeper than the limit of {2} levels; flatten it, or "
                   "move the inner part to a function",
                   name, module.take_front(at).count('\n') + 1, kNesting);
}

} // namespace passlens::limits
