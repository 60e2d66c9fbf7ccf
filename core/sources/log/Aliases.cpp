#include "core/sources/log/Aliases.h"

#include "core/ir/Characters.h"
#include "core/sources/log/Lines.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

constexpr unsigned kMaxDepth = 256;
/// Shorter bodies, such as `<1>`, could belong to an attribute of any kind, unless they hold a
/// string.
constexpr size_t kMinBodyWithoutKind = 16;

/// A hash of the last two letters of the name that ends `text`.
uint8_t endingOf(StringRef text) {
  if (text.empty() || !ir::isWordCharacter(text.back()))
    return 0;
  char before = text.size() > 1 && ir::isWordCharacter(text.end()[-2]) ? text.end()[-2] : '\0';
  return before * 31 + text.back();
}

} // namespace

StringRef withoutKind(StringRef value) {
  if (!value.starts_with('#') && !value.starts_with('!'))
    return {};
  StringRef body = value.drop_front(ir::leadingName(value).size());
  return body.starts_with('<') ? body : StringRef();
}

std::pair<StringRef, StringRef> splitResources(StringRef below) {
  StringRef rest = below;
  while (!rest.empty() && !rest.starts_with('\n') && !rest.starts_with("{-#"))
    takeLine(rest);
  return {below.drop_back(rest.size()), rest};
}

std::pair<StringRef, StringRef> resourceOn(StringRef line) {
  auto [key, value] = line.ltrim().split(": ");
  if (!value.starts_with("\"0x"))
    return {};
  return {key.trim('"'), value.rtrim(",\n")};
}

Aliases::Aliases(const ModuleText &module)
    : above(module.above), below(splitResources(module.below).first) {
  for (StringRef rest : {above, below})
    while (!rest.empty()) {
      StringRef name = definedAlias(takeLine(rest));
      while (!rest.empty() && !rest.starts_with('#') && !rest.starts_with('!'))
        takeLine(rest);
      if (!name.empty())
        define(name, between(name.end(), rest.begin()).substr(3).rtrim());
    }
}

void Aliases::define(StringRef name, StringRef value) {
  if (value.starts_with("loc(") && value.ends_with(')')) {
    values[name] = value.drop_front(4).drop_back();
    return;
  }
  values[name] = value;
  StringRef body = withoutKind(value);
  for (StringRef spelling :
       {value, body.size() < kMinBodyWithoutKind && !body.contains('"') ? StringRef() : body})
    if (spelling.ends_with('>')) {
      names.try_emplace(spelling, name);
      lengths.insert(spelling.size());
      kindEndings.set(endingOf(spelling.take_front(spelling.find('<'))));
    }
}

void Aliases::expandInto(std::string &out, StringRef text, unsigned depth, size_t limit) const {
  while (!text.empty()) {
    StringRef plain = text.take_front(text.find_first_of("#!\""));
    out += plain;
    text = text.drop_front(plain.size());
    if (text.empty())
      break;
    StringRef token = text.front() == '"' ? ir::leadingString(text) : ir::leadingName(text);
    StringRef value = text.front() == '"' ? StringRef() : find(token);
    if (value.empty() || depth == kMaxDepth || out.size() > limit)
      out += token;
    else
      expandInto(out, value, depth + 1, limit);
    text = text.drop_front(token.size());
  }
}

std::string Aliases::expand(StringRef text) const {
  // Aliases of aliases can stand for more text than any memory holds.
  size_t limit = 64 * text.size() + (1 << 20);
  std::string out;
  expandInto(out, text, 0, limit);
  return out;
}

/// Moves the `<...>` that starts `text` to `out`, which holds the name before it.
void Aliases::abbreviateBrackets(StringRef &text, std::string &out) const {
  // Inner brackets close first, so each is looked up with its own parts already abbreviated.
  llvm::SmallVector<size_t> starts;
  do {
    StringRef plain = text.take_until([](char c) { return c == '<' || c == '>' || c == '"'; });
    out += plain;
    text = text.drop_front(plain.size());
    if (text.empty())
      break;
    StringRef token = text.take_front(text.front() == '"' ? ir::endOfString(text, 1) : 1);
    text = text.drop_front(token.size());
    bool closes = token == ">" && !out.ends_with('-') && !text.starts_with('=');
    if (token == "<" && !text.starts_with('=')) {
      size_t start = out.size();
      while (start && ir::isWordCharacter(out[start - 1]))
        --start;
      starts.push_back(start - (start && (out[start - 1] == '#' || out[start - 1] == '!')));
    }
    out += token;
    if (!closes || starts.empty())
      continue;
    size_t start = starts.pop_back_val();
    if (!lengths.contains(out.size() - start))
      continue;
    if (StringRef name = names.lookup(StringRef(out).substr(start)); !name.empty())
      out.replace(start, std::string::npos, name);
  } while (!starts.empty());
}

std::string Aliases::abbreviate(StringRef text) const {
  std::string out;
  out.reserve(text.size());
  // Most brackets are those of types that have no alias, and are copied in long runs.
  size_t copied = 0, quote = text.find('"');
  for (size_t at = names.empty() ? text.size() : text.find('<'); at < text.size();
       at = text.find('<', at)) {
    if (quote < at) {
      at = ir::endOfString(text, quote + 1);
      quote = text.find('"', at);
    } else if (!kindEndings[endingOf(text.take_front(at))]) {
      ++at;
    } else {
      out += text.slice(copied, at);
      StringRef rest = text.substr(at);
      abbreviateBrackets(rest, out);
      copied = at = text.size() - rest.size();
      quote = quote < at ? text.find('"', at) : quote;
    }
  }
  out += text.substr(copied);
  return out;
}

std::shared_ptr<const Aliases> AliasCache::of(const ModuleText *module) {
  constexpr size_t kKept = 4;
  if (!module || (module->above.empty() && !module->below.starts_with('#')))
    return nullptr;
  const char *identity = module->above.begin();
  auto found = llvm::find_if(recent, [&](const auto &entry) { return entry.first == identity; });
  if (found == recent.end()) {
    if (recent.size() == kKept)
      recent.pop_back();
    found = recent.emplace(recent.end(), identity, std::make_shared<Aliases>(*module));
  }
  std::rotate(recent.begin(), found, std::next(found));
  return recent.front().second;
}

} // namespace passlens::logs
