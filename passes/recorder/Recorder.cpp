#include "passes/recorder/Recorder.h"

#include "core/worker/Encoding.h"
#include "passes/recorder/Shares.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

using namespace mlir;

namespace passlens::recorder {
namespace {

/// Values outside functions are numbered across the module, and shift the numbers inside them.
bool hasIndependentParts(Operation *module) {
  Region &body = module->getRegion(0);
  return body.hasOneBlock() && !body.getNumArguments() &&
         llvm::none_of(body.front(), [](Operation &op) { return op.getNumResults() > 0; });
}

/// Notes the aliases and resources that `text` uses. True if one of them was not `seen`.
bool usesSomethingFirst(const ScannedText &text, llvm::DenseSet<uint64_t> &seen) {
  size_t before = seen.size();
  for (const ScannedText::AliasUse &use : text.aliases)
    seen.insert(use.definition);
  seen.insert_range(text.resources);
  return seen.size() != before;
}

} // namespace

Recorder::Recorder(Operation *module, FallbackAsmResourceMap &externalResources)
    : identities(module->getContext()), module(module), externalResources(externalResources),
      standIns(module->getContext(), builder) {}

uint64_t Recorder::fingerprint(ArrayRef<ListedOp> part) const {
  uint64_t hash = 0;
  for (const ListedOp &listed : part) {
    hash = mix(mix(hash, listed.shape), listed.wiring);
    hash = mix(mix(hash, listed.id), identities.locationOf(listed.id).getAsOpaquePointer());
  }
  return hash;
}

void Recorder::capture(Mode mode, StepEvent &event) {
  list.emplace(module, list ? list->all().size() : 0);
  event.info.merges = identities.update(list->all());
  event.info.opCount = list->all().size();

  std::vector<uint64_t> before = std::exchange(fingerprints, {});
  for (size_t index = 0; index < list->partCount(); ++index)
    fingerprints.push_back(fingerprint(list->part(index)));
  uint64_t resourcesBefore = std::exchange(resourceHash, standIns.replaceResources());

  if (mode == Mode::Whole || fingerprints != before || resourceHash != resourcesBefore ||
      hasForeignResources) {
    bool mayReuse = mode != Mode::Whole && !hasForeignResources && hasIndependentParts(module);
    std::vector<Piece> parts = reuseParts(mayReuse);
    if (mayReuse && mode == Mode::Changes)
      printAhead(parts);
    while (!print(std::move(parts), mode == Mode::Broken))
      parts = reuseParts(false);
    storeNewPieces();
    mergeFromHosts(event.info.merges);
  }
  standIns.restore();

  for (const Piece &piece : pieces)
    event.units.push_back(*piece.unit);
  builder.moveNewsTo(event);
}

/// A piece for each part of the list. Those that did not change are stored already.
std::vector<Recorder::Piece> Recorder::reuseParts(bool allowed) {
  llvm::DenseMap<uint64_t, Piece *> known;
  if (allowed)
    for (Piece &piece : pieces)
      if (piece.kind == UnitKind::Op && !piece.text.dependsOnNeighbours)
        known[piece.fingerprint] = &piece;

  std::vector<Piece> parts(list->partCount());
  for (auto [index, part] : llvm::enumerate(parts)) {
    if (Piece *old = known.lookup(fingerprints[index]))
      part = std::move(*old);
    part.kind = index ? UnitKind::Op : UnitKind::Header;
    part.part = index;
    part.fingerprint = fingerprints[index];
  }
  return parts;
}

/// Gives text to changed parts, so that print() can treat them as it does the unchanged ones.
void Recorder::printAhead(std::vector<Piece> &parts) {
  std::vector<size_t> changed;
  for (const Piece &part : llvm::drop_begin(parts))
    if (part.lines.empty())
      changed.push_back(*part.part);
  auto prepare = [&](size_t part) { standIns.replaceConstants(list->part(part)); };
  for (const Share &share : printShares(*list, changed, aliasSurvey, prepare)) {
    const Printout &printout = *share.printout;
    if (printout.hasForeignResources || LocationTags::mayHaveLeaked(printout.text()))
      continue;
    AliasTable aliases(printout.definitions(), builder);
    uint32_t end = printout.closingLine();
    for (size_t index : llvm::reverse(share.parts)) {
      cutOut(parts[index], printout, aliases, end);
      if (parts[index].text.dependsOnNeighbours)
        parts[index].lines.clear();
    }
  }
}

/// Replaces `pieces`. False if it must be done again, with nothing reused.
bool Recorder::print(std::vector<Piece> parts, bool generic) {
  std::optional<BodyOrder> order;
  llvm::DenseSet<uint64_t> seen;
  size_t opCount = 1;
  for (const Piece &part : llvm::drop_begin(parts)) {
    ArrayRef<ListedOp> ops = list->part(*part.part);
    if (part.lines.empty() || usesSomethingFirst(part.text, seen)) {
      standIns.replaceConstants(ops);
      opCount += ops.size();
      continue;
    }
    if (!order)
      order.emplace(module);
    ops.front().op->remove();
  }
  Printout printout(module, opCount, generic, &externalResources);
  order.reset();
  hasForeignResources = printout.hasForeignResources;
  if (LocationTags::mayHaveLeaked(printout.text()) && identities.tags.removeLeaked(module))
    return false;

  pieces.clear();
  StringRef definitions = printout.definitions();
  AliasTable aliases(definitions, builder);
  if (!definitions.empty())
    pieces.push_back({.kind = UnitKind::Aliases, .text = scanText(definitions, {}, builder)});

  uint32_t end = printout.closingLine();
  for (Piece &part : llvm::reverse(parts)) {
    if (part.lines.empty()) {
      cutOut(part, printout, aliases, end);
      continue;
    }
    ScannedText::Renaming renaming = part.text.renameAliases(aliases);
    if (renaming == ScannedText::Renaming::Impossible)
      return false;
    if (renaming == ScannedText::Renaming::Done)
      part.unit.reset();
    end = std::min(end, printout.lineOf(list->part(*part.part)[0].op).value_or(end));
  }
  llvm::move(parts, std::back_inserter(pieces));
  addTail(printout, aliases);
  return true;
}

/// Takes the piece's text from the lines before `end`, and moves that to the first of them.
void Recorder::cutOut(Piece &piece, const Printout &printout, const AliasTable &aliases,
                      uint32_t &end) {
  ArrayRef<ListedOp> ops = list->part(*piece.part);
  uint32_t begin = std::min(end, printout.lineOf(ops.front().op).value_or(end));
  piece.text = scanText(printout.lines(begin, end), aliases, builder);
  end = begin;
  piece.lines.reserve(ops.size());
  for (const ListedOp &listed : ops) {
    std::optional<uint32_t> line = printout.lineOf(listed.op);
    piece.lines.push_back(line ? *line - begin : notPrinted);
  }
  if (auto name = ops.front().op->getAttrOfType<StringAttr>("sym_name"))
    piece.symbol = name.str();
}

/// The module's closing line and the resource section, with a piece for each resource.
void Recorder::addTail(const Printout &printout, const AliasTable &aliases) {
  uint32_t begin = printout.closingLine();
  auto addUpTo = [&](uint32_t end, UnitKind kind, StringRef symbol = {}) {
    if (begin < end)
      pieces.push_back(
          {kind, symbol.str(), scanText(printout.lines(begin, end), aliases, builder)});
    begin = end;
  };
  for (uint32_t line = begin; line < printout.lineCount(); ++line)
    if (StringRef entry = printout.lines(line, line + 1); entry.consume_front("      ")) {
      addUpTo(line, UnitKind::Frame);
      addUpTo(line + 1, UnitKind::Resource, entry.split(": ").first.trim('"'));
    }
  addUpTo(printout.lineCount(), UnitKind::Frame);
}

OpTable Recorder::listOps(const Piece &piece) {
  OpTable table;
  table.ops.reserve(piece.lines.size());
  llvm::DenseMap<Location, uint32_t> indices;
  for (auto [listed, line] : llvm::zip_equal(list->part(*piece.part), piece.lines)) {
    if (line == notPrinted)
      continue;
    Location location = identities.locationOf(listed.id);
    auto [index, isNew] = indices.try_emplace(location, indices.size());
    if (isNew) {
      auto [description, isUnknown] = described.try_emplace(location);
      if (isUnknown)
        description->second = describe(location);
      table.locations.push_back(description->second);
    }
    table.ops.push_back({line, listed.id, identities.originOf(listed.id), index->second});
  }
  // An op may print its regions in another order than it has them.
  if (!std::ranges::is_sorted(table.ops, {}, &OpRecord::line))
    std::ranges::sort(table.ops, {}, &OpRecord::line);
  return table;
}

void Recorder::storeNewPieces() {
  for (Piece &piece : pieces)
    if (piece.part && !piece.opTable)
      piece.opTable = builder.addBlob(encodeOpTable(listOps(piece)));
  for (Piece &piece : pieces) {
    if (piece.unit)
      continue;
    Unit unit = piece.text.store(piece.kind, builder);
    if (piece.part)
      unit.opName = list->part(*piece.part)[0].op->getName().getStringRef();
    unit.symbol = piece.symbol;
    unit.ops = piece.opTable;
    piece.unit = builder.addUnit(std::move(unit));
  }
}

/// Readers know only printed ops, so what comes out of the hidden body of a `linalg.matmul` must be
/// said to come from the matmul.
void Recorder::mergeFromHosts(Identities::Merges &merges) {
  llvm::DenseMap<OpId, OpId> earlier = std::exchange(hosts, llvm::DenseMap<OpId, OpId>());
  OpId newest = newestPrinted;
  std::vector<OpId> shownAs;
  shownAs.reserve(list->all().size());
  for (const Piece &piece : pieces) {
    if (!piece.part)
      continue;
    for (auto [listed, line] : llvm::zip_equal(list->part(*piece.part), piece.lines)) {
      OpId shown = listed.id;
      if (line == notPrinted)
        shown = hosts[listed.id] = shownAs[listed.parent];
      else if (OpId host = earlier.lookup(shown > newest ? identities.originOf(shown) : shown))
        merges.emplace_back(shown, host);
      shownAs.push_back(shown);
      newestPrinted = std::max(newestPrinted, listed.id);
    }
  }
}

std::vector<PlacedOp> Recorder::placeOps() const {
  std::vector<PlacedOp> placed;
  uint32_t firstLine = 1;
  for (const Piece &piece : pieces) {
    if (piece.part)
      for (auto [listed, offset] : llvm::zip_equal(list->part(*piece.part), piece.lines)) {
        uint32_t line = offset == notPrinted ? placed[listed.parent].line : firstLine + offset;
        placed.push_back(
            {listed.op->getName().getStringRef(), listed.id, identities.originOf(listed.id), line});
      }
    firstLine += piece.text.lineCount;
  }
  return placed;
}

} // namespace passlens::recorder
