// Opens and closes statements and regions, and enters them in the tables of the document.

#include "core/ir/StructureReader.h"
#include "core/ir/Syntax.h"

namespace passlens::ir {

StructureReader::Statement &StructureReader::begin(StatementKind kind, uint32_t id, Span token) {
  finishStatement();
  inResources = inResources && kind == StatementKind::Definition;
  Statement &statement = current();
  statement.kind = kind;
  statement.id = id;
  statement.indentation = indentationOf(token);
  statement.last = token;
  statement.lastLine = line;
  return statement;
}

void StructureReader::startOp(Span token, llvm::ArrayRef<ResultName> results) {
  Statement &statement = begin(StatementKind::Op, document.ops.size(), token);
  statement.needsName = true;
  statement.mayNameSymbol = results.empty();
  addOp(token);

  uint64_t count = 0;
  for (const ResultName &result : results) {
    Ref &ref = addRef(RefKind::ValueDefinition, result.name);
    ref.element = std::min(result.count, kMostResults);
    declare(ref, names.read(result.name.begin).id, count, ValueKind::Result);
    count += result.count;
  }
  statement.content.append(ResultCount + count);
}

void StructureReader::addBlock(Block block) {
  Scope &scope = scopes.back();
  BlockId id = document.blocks.size();
  block.region = scope.region;
  block.firstLine = line;
  (scope.block == kNone ? document.regions[scope.region].firstBlock
                        : document.blocks[scope.block].next) = id;
  scope.block = id;
  scope.lastOp = kNone;
  document.blocks.push_back(block);
}

void StructureReader::openRegion(Span brace) {
  Statement &statement = current();
  const Op &op = document.ops[statement.id];
  RegionId id = document.regions.size();
  (statement.lastRegion == kNone ? document.ops[statement.id].firstRegion
                                 : document.regions[statement.lastRegion].next) = id;
  statement.lastRegion = id;
  document.regions.push_back({.text = brace, .firstLine = line, .op = statement.id});
  names.firstDeclared.push_back(kNone);
  // What has a symbol and no argument list is a container, such as an executable.
  bool holdsSymbols = lastComponent(op.name) == "module" ||
                      (!op.symbol.empty() && *op.symbol.end() != '(' && *op.symbol.end() != '"');
  scopes.push_back({.region = id, .holdsSymbols = holdsSymbols});
}

/// `last` is the closing brace, or the last token of a text that was cut off.
void StructureReader::closeRegion(Span last) {
  finishStatement();
  Region &region = document.regions[scopes.back().region];
  region.text.end = std::max(last.end, region.text.end);
  bool endsHere = line < document.lineCount() && document.lineSpan(line).begin < region.text.end;
  region.lastLine = endsHere ? line : document.lineAt(region.text.end - 1);
  scopes.pop_back();
  current().last.end = region.text.end;
  current().lastLine = region.lastLine;
  closedRegion = true;
}

void StructureReader::finishStatement() {
  Statement &statement = current();
  size_t end = statement.last.end;
  switch (statement.kind) {
  case StatementKind::None:
    return;
  case StatementKind::Op: {
    Op &op = document.ops[statement.id];
    op.text.end = end;
    op.lastLine = statement.lastLine;
    op.subtreeEnd = document.ops.size();
    op.fingerprint = statement.content.value();
    op.locationFingerprint = statement.location.value();
    if (op.firstRegion == kNone && !statement.surelyDefinesSymbol && !scopes.back().holdsSymbols)
      op.symbol = {};
    break;
  }
  case StatementKind::Label: {
    Block &block = document.blocks[statement.id];
    block.header.end = end;
    block.fingerprint = statement.content.value();
    block.locationFingerprint = statement.location.value();
    break;
  }
  case StatementKind::Definition: {
    Definition &definition = document.definitions[statement.id];
    definition.value = {std::min(definition.value.begin, end), end};
    definition.lastLine = statement.lastLine;
    if (statement.location.value() != 0 && statement.content.value() == 0) {
      definition.kind = DefinitionKind::Location;
      statement.content = statement.location;
    }
    definition.fingerprint = statement.content.value();
    expansions.push_back(statement.content);
    definitionsByName[definition.name] = statement.id;
    break;
  }
  }
  // In place, as copying a temporary that was just written stalls the processor.
  std::destroy_at(&statement);
  std::construct_at(&statement);
}

/// Called at the end of the unit's first line, which gave the op its name and symbol.
void StructureReader::finishSkippedUnit() {
  Unit unit = skipped.front();
  skipped = skipped.drop_front();
  skipping = false;
  uint64_t end = uint64_t{line} + std::max(unit.lineCount, 1U);
  line = std::min<uint64_t>(end, document.lineCount());
  Statement &statement = current();
  statement.lastLine = line - 1;
  statement.last.end = document.lineSpan(line - 1).end;
  Op &op = document.ops[statement.id];
  finishStatement();
  op.skipped = true;
  op.fingerprint = unit.hash;
  op.locationFingerprint = 0;
  lexer = Lexer(text, line < document.lineCount() ? document.lineSpan(line).begin : text.size());
}

} // namespace passlens::ir
