#include "core/worker/ScannedText.h"

#include "core/ir/Characters.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <array>

namespace passlens {
namespace {

constexpr llvm::StringLiteral resourceOpening = "dense_resource<";

constexpr auto isLandmark = [] {
  std::array<bool, 256> table{};
  for (unsigned char character : {'"', '#', '!', '<', '[', '\n'})
    table[character] = true;
  return table;
}();

class Scanner {
public:
  Scanner(llvm::StringRef text, const AliasTable &aliases, EventBuilder &builder)
      : text(text), aliases(aliases), builder(builder) {}

  ScannedText scan() && {
    for (size_t at = 0; at < text.size();)
      at += isLandmark[static_cast<unsigned char>(text[at])] ? visit(at) : 1;
    keepUpTo(text.size());
    result.hash = llvm::xxh3_64bits(llvm::StringRef(reinterpret_cast<const char *>(hashes.data()),
                                                    hashes.size() * sizeof(uint64_t)));
    return std::move(result);
  }

private:
  /// Gives the number of bytes to pass over.
  size_t visit(size_t at) {
    switch (text[at]) {
    case '\n':
      ++result.lineCount;
      return 1;
    case '"':
      return visitString(at);
    case '[':
      result.dependsOnNeighbours |= text.take_front(at).ends_with("distinct");
      return 1;
    case '<':
      if (text.take_front(at + 1).ends_with(resourceOpening))
        visitResource(text.substr(at + 1));
      return 1;
    default:
      return visitName(at);
    }
  }

  void visitResource(llvm::StringRef rest) {
    llvm::StringRef key = rest.starts_with('"') ? ir::leadingString(rest) : ir::leadingName(rest);
    if (!builder.standIns.contains(key))
      result.resources.push_back(llvm::xxh3_64bits(key));
  }

  size_t visitString(size_t at) {
    llvm::StringRef string = ir::leadingString(text.substr(at));
    bool isLong = string.size() >= minLiteralBytes;
    Literal literal = isLong ? builder.addLiteral(string) : builder.standIns.lookup(string);
    if (!literal.blob)
      return string.size();

    // The stand-in for a `dense<"0x...">` is a resource.
    if (!isLong && text.take_front(at).ends_with(resourceOpening))
      keep((text.slice(kept, at - resourceOpening.size()) + "dense<").str());
    else
      keepUpTo(at);
    kept = at + string.size();
    literal.offset = result.text.size();
    result.literals.push_back(literal);
    hashes.push_back(literal.hash);
    return string.size();
  }

  size_t visitName(size_t at) {
    llvm::StringRef name = ir::leadingName(text.substr(at));
    const AliasTable::Definition *definition = aliases.find(name);
    // `#gpu<...>` names a dialect, even where there is an alias `#gpu`.
    if (!definition || text.substr(at + name.size()).starts_with('<'))
      return 1;
    keepUpTo(at);
    kept += name.size();
    result.aliases.push_back({result.text.size(), name.size(), definition->hash});
    result.text += name;
    result.dependsOnNeighbours |= definition->dependsOnNeighbours;
    hashes.push_back(definition->hash);
    return name.size();
  }

  void keepUpTo(size_t end) {
    keep(text.slice(kept, end));
    kept = end;
  }

  void keep(llvm::StringRef part) {
    result.text += part;
    hashes.push_back(llvm::xxh3_64bits(part));
  }

  llvm::StringRef text;
  const AliasTable &aliases;
  EventBuilder &builder;
  size_t kept = 0;
  std::vector<uint64_t> hashes;
  ScannedText result;
};

/// The name that the first line of `text` defines, or nothing.
llvm::StringRef definedName(llvm::StringRef text) {
  llvm::StringRef name = ir::leadingName(text);
  bool hasSigil = text.starts_with('#') || text.starts_with('!');
  return hasSigil && text.substr(name.size()).starts_with(" = ") ? name : "";
}

} // namespace

AliasTable::AliasTable(llvm::StringRef definitions, EventBuilder &builder) {
  while (!definitions.empty()) {
    // A definition can span lines.
    llvm::StringRef rest = definitions.split('\n').second;
    while (!rest.empty() && definedName(rest).empty())
      rest = rest.split('\n').second;
    if (llvm::StringRef name = definedName(definitions); !name.empty()) {
      llvm::StringRef value = definitions.drop_back(rest.size()).substr(name.size()).rtrim();
      ScannedText scanned = scanText(value, *this, builder);
      byName[name] = {scanned.hash, scanned.dependsOnNeighbours};
      auto [entry, isNew] = names.try_emplace(scanned.hash, name);
      if (!isNew)
        entry->second.clear();
    }
    definitions = rest;
  }
}

const AliasTable::Definition *AliasTable::find(llvm::StringRef name) const {
  auto found = byName.find(name);
  return found == byName.end() ? nullptr : &found->second;
}

llvm::StringRef AliasTable::nameOf(uint64_t hash) const {
  auto found = names.find(hash);
  return found == names.end() ? llvm::StringRef() : found->second;
}

ScannedText::Renaming ScannedText::renameAliases(const AliasTable &table) {
  bool needed = false;
  for (const AliasUse &use : aliases) {
    llvm::StringRef name = table.nameOf(use.definition);
    if (name.empty())
      return Renaming::Impossible;
    needed |= name != llvm::StringRef(text).substr(use.offset, use.size);
  }
  if (!needed)
    return Renaming::NotNeeded;

  std::string old = std::exchange(text, {});
  size_t copied = 0;
  auto literal = literals.begin();
  auto copyUpTo = [&](size_t end) {
    for (; literal != literals.end() && literal->offset <= end; ++literal)
      literal->offset += text.size() - copied;
    text.append(old, copied, end - copied);
  };
  for (AliasUse &use : aliases) {
    copyUpTo(use.offset);
    copied = use.offset + use.size;
    llvm::StringRef name = table.nameOf(use.definition);
    use = {text.size(), name.size(), use.definition};
    text += name;
  }
  copyUpTo(old.size());
  return Renaming::Done;
}

Unit ScannedText::store(UnitKind kind, EventBuilder &builder) const {
  Unit unit{.kind = kind,
            .hash = hash,
            .lineCount = lineCount,
            .byteCount = text.size(),
            .text = builder.addBlob(text),
            .literals = literals};
  for (const Literal &literal : literals)
    unit.byteCount += literal.size;
  return unit;
}

ScannedText scanText(llvm::StringRef text, const AliasTable &aliases, EventBuilder &builder) {
  return Scanner(text, aliases, builder).scan();
}

} // namespace passlens
