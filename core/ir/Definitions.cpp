// Aliases and resources: their definitions, and their share in the fingerprints of their users.

#include "core/ir/StructureReader.h"
#include "core/ir/Syntax.h"

namespace passlens::ir {

/// Also consumes the `=` or `:` after the name.
void StructureReader::startDefinition(Token name, DefinitionKind kind) {
  Statement &statement = begin(StatementKind::Definition, document.definitions.size(), name.span);
  if (Lexer(lexer).next().kind == TokenKind::Punctuation)
    statement.last = lexer.next().span;
  size_t valueBegin = lexer.peek().span.begin;
  document.definitions.push_back({.name = unquote(lexer.spelling(name)),
                                  .value = {valueBegin, valueBegin},
                                  .firstLine = line,
                                  .kind = kind});
}

void StructureReader::addAlias(Span span, Fingerprint &fingerprint, bool inLocation) {
  llvm::StringRef name = span.in(text);
  RefId id = document.refs.size();
  Ref &ref = addRef(RefKind::Alias, span);
  ref.element = inLocation;
  bool inDefinition = current().kind == StatementKind::Definition;
  // A location's alias can stand before or after the module, and must hash the same in both.
  auto known = inLocation && !inDefinition ? definitionsByName.end() : definitionsByName.find(name);
  if (known != definitionsByName.end()) {
    ref.target = known->second;
    document.definitions[ref.target].used = true;
    return fingerprint.append(expansions[ref.target]);
  }
  fingerprint.append(inDefinition ? hashText(name) : LaterDefinition);
  laterDefinitions.emplace_back(id, inLocation);
}

/// Adds to each fingerprint the aliases and resources that were defined after their use.
void StructureReader::resolveLaterDefinitions() {
  for (auto [id, inLocation] : laterDefinitions) {
    Ref &ref = document.refs[id];
    llvm::StringRef name = unquote(document.text(ref.text));
    uint64_t meaning = hashText(name);
    if (auto known = definitionsByName.find(name); known != definitionsByName.end()) {
      ref.target = known->second;
      // No op's fingerprint covers what an alias refers to ahead of itself.
      document.definitions[ref.target].used |= inLocation || ref.op != kNone || ref.block != kNone;
      meaning = document.definitions[ref.target].fingerprint;
    }
    auto addTo = [&, inLocation = inLocation](auto &owner) {
      uint64_t &fingerprint = inLocation ? owner.locationFingerprint : owner.fingerprint;
      fingerprint = mixHash(fingerprint, meaning);
    };
    if (ref.op != kNone)
      addTo(document.ops[ref.op]);
    else if (ref.block != kNone)
      addTo(document.blocks[ref.block]);
  }
}

} // namespace passlens::ir
