#include "core/ir/SymbolTable.h"

#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::ir {
namespace {

bool isModule(const Op &op) { return op.name == "builtin.module"; }

/// The names in `@a::@"b::c"` or `a::b`.
llvm::SmallVector<llvm::StringRef, 3> splitPath(llvm::StringRef path) {
  llvm::SmallVector<llvm::StringRef, 3> names;
  while (!path.empty()) {
    size_t quoted =
        path.starts_with("@\"") || path.starts_with("\"") ? Lexer(path).next().span.end : 0;
    size_t end = path.find("::", quoted);
    names.push_back(symbolName(path.take_front(end)));
    path = path.substr(end).substr(2);
  }
  return names;
}

} // namespace

llvm::StringRef symbolName(llvm::StringRef token) {
  token.consume_front("@");
  return unquote(token);
}

bool isSameSymbol(llvm::StringRef one, llvm::StringRef other) {
  return one == other || (one.contains('\\') && decodeEscapes(one) == other) ||
         (other.contains('\\') && decodeEscapes(other) == one);
}

SymbolTable::SymbolTable(const Document &document) : document(document) {
  std::vector<uint32_t> open;
  llvm::DenseMap<std::pair<uint32_t, llvm::StringRef>, uint32_t> unnamedCounts;
  for (auto [id, op] : llvm::enumerate(document.ops)) {
    auto inModule = [&] { return op.parent == kNone || isModule(document.ops[op.parent]); };
    bool hasBody = op.firstRegion != kNone || (op.skipped && op.lastLine > op.firstLine);
    if (op.symbol.empty() && !(hasBody && inModule() && !isModule(op)))
      continue;
    while (!open.empty() && document.ops[entries[open.back()].op].subtreeEnd <= id)
      open.pop_back();
    OutlineEntry entry{static_cast<OpId>(id), static_cast<uint32_t>(open.size()), op.symbol.str(),
                       open.empty() ? kNone : open.back()};
    if (op.symbol.empty()) {
      uint32_t count = ++unnamedCounts[{entry.depth == 0 ? 0 : entry.parent + 1, op.name}];
      entry.name = count == 1 ? op.name.str() : llvm::formatv("{0}#{1}", op.name, count).str();
    } else {
      members.try_emplace({op.parent, op.symbol}, id);
    }
    open.push_back(entries.size());
    entries.push_back(std::move(entry));
  }
}

const OutlineEntry *SymbolTable::entryAround(OpId op) const {
  auto after = llvm::partition_point(entries, [&](const OutlineEntry &e) { return e.op <= op; });
  uint32_t index = after == entries.begin() ? kNone : after - entries.begin() - 1;
  while (index != kNone && document.ops[entries[index].op].subtreeEnd <= op)
    index = entries[index].parent;
  return index == kNone ? nullptr : &entries[index];
}

std::string SymbolTable::pathOf(const OutlineEntry &entry) const {
  llvm::SmallVector<llvm::StringRef, 4> names{entry.name};
  for (uint32_t index = entry.parent; index != kNone; index = entries[index].parent)
    names.push_back(entries[index].name);
  return llvm::join(llvm::reverse(names), "::");
}

std::vector<OpId> SymbolTable::find(llvm::StringRef path) const {
  auto names = splitPath(path);
  std::vector<const OutlineEntry *> found;
  for (const OutlineEntry &entry : entries) {
    // A name can itself hold `::`, as C++ names do.
    if (isSameSymbol(entry.name, symbolName(path))) {
      found.push_back(&entry);
      continue;
    }
    if (names.empty() || !isSameSymbol(entry.name, names.back()))
      continue;
    llvm::ArrayRef<llvm::StringRef> outer = llvm::ArrayRef(names).drop_back();
    for (uint32_t index = entry.parent; index != kNone && !outer.empty();
         index = entries[index].parent)
      if (isSameSymbol(entries[index].name, outer.back()))
        outer = outer.drop_back();
    if (outer.empty())
      found.push_back(&entry);
  }
  llvm::sort(found, [](const auto *a, const auto *b) {
    return std::tie(a->depth, a->op) < std::tie(b->depth, b->op);
  });
  std::vector<OpId> ops;
  ops.reserve(found.size());
  for (const OutlineEntry *entry : found)
    ops.push_back(entry->op);
  return ops;
}

llvm::Expected<std::vector<OpId>> SymbolTable::require(llvm::StringRef path) const {
  std::vector<OpId> found = find(path);
  if (!found.empty())
    return found;
  if (entries.empty())
    return llvm::createStringError(
        llvm::formatv("there is no symbol '{0}': the IR has no symbols at this step", path));

  constexpr size_t kListed = 6;
  constexpr size_t kComparedLength = 100;
  llvm::StringRef wanted = symbolName(path).take_front(kComparedLength);
  std::vector<std::pair<unsigned, llvm::StringRef>> nearest;
  for (const OutlineEntry &entry : entries) {
    llvm::StringRef name = llvm::StringRef(entry.name).take_front(kComparedLength);
    nearest.emplace_back(name.contains(wanted) ? 0 : name.edit_distance(wanted), name);
  }
  llvm::sort(nearest);
  nearest.erase(llvm::unique(nearest), nearest.end());
  nearest.resize(std::min(nearest.size(), kListed));
  return llvm::createStringError(
      llvm::formatv("there is no symbol '{0}' at this step; the nearest are: {1}", path,
                    llvm::join(llvm::make_second_range(nearest), ", ")));
}

OpId SymbolTable::lookUp(llvm::StringRef reference, OpId from) const {
  auto names = splitPath(reference);
  for (OpId scope = from; !names.empty(); scope = document.ops[scope].parent) {
    OpId found = scope;
    bool resolved = llvm::all_of(names, [&](llvm::StringRef name) {
      auto member = members.find({found, name});
      if (member != members.end())
        found = member->second;
      return member != members.end();
    });
    if (resolved)
      return found;
    if (scope == kNone)
      break;
  }
  return kNone;
}

} // namespace passlens::ir
