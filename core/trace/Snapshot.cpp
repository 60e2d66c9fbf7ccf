#include "core/trace/Snapshot.h"

#include "core/support/Errors.h"
#include "core/worker/Encoding.h"
#include "core/worker/EventBuilder.h"

#include <algorithm>

namespace passlens {
namespace {

llvm::Error inconsistent() { return makeError("the trace is damaged; record it again"); }

std::string fold(const Literal &literal) {
  return llvm::formatv("\"... {0} bytes, hash {1:X-16}\"", literal.size, literal.hash);
}

} // namespace

Snapshot::Snapshot(std::vector<UnitPtr> units, std::shared_ptr<const BlobStore> store)
    : parts(std::move(units)), lineOffsets{0}, store(std::move(store)) {
  for (const UnitPtr &unit : parts) {
    lineOffsets.push_back(lineOffsets.back() + unit->lineCount);
    bytes += unit->byteCount;
  }
}

size_t Snapshot::unitAt(size_t line) const {
  return llvm::upper_bound(llvm::ArrayRef(lineOffsets).drop_back(), line) - lineOffsets.data() - 1;
}

bool Snapshot::sameAs(const Snapshot &other) const {
  return std::ranges::equal(parts, other.parts, {}, &Unit::hash, &Unit::hash);
}

std::vector<llvm::StringRef> Snapshot::redefinedResources(const Snapshot &earlier) const {
  llvm::DenseMap<llvm::StringRef, const Unit *> known;
  for (const UnitPtr &unit : earlier.parts)
    if (unit->kind == UnitKind::Resource)
      known[unit->symbol] = unit.get();
  // All but the last resource are followed by a comma, which the hash covers.
  auto valueOf = [](const Snapshot &snapshot, const Unit &unit) {
    std::string line =
        llvm::expectedToOptional(snapshot.text(unit, Literals::Folded)).value_or(std::string());
    return llvm::StringRef(line).rtrim(",\n").str();
  };
  std::vector<llvm::StringRef> keys;
  for (const UnitPtr &unit : parts)
    if (const Unit *old = unit->kind == UnitKind::Resource ? known.lookup(unit->symbol) : nullptr;
        old && old->hash != unit->hash && valueOf(earlier, *old) != valueOf(*this, *unit))
      keys.emplace_back(unit->symbol);
  return keys;
}

llvm::Error Snapshot::append(const Unit &unit, Literals literals, std::string &to) const {
  size_t start = to.size();
  if (llvm::Error error = store->read(unit.text, to))
    return error;
  uint64_t total = to.size() - start;
  for (const Literal &literal : unit.literals)
    total = llvm::SaturatingAdd(total, literal.size);
  // The limits on a step go by the stated sizes, so they must be true.
  if (total != unit.byteCount)
    return inconsistent();
  if (unit.literals.empty())
    return llvm::Error::success();

  std::string stored = to.substr(start);
  to.resize(start);
  size_t copied = 0;
  for (const Literal &literal : unit.literals) {
    if (literal.offset < copied || literal.offset > stored.size())
      return inconsistent();
    to.append(stored, copied, literal.offset - copied);
    copied = literal.offset;
    if (literals == Literals::Folded) {
      to += fold(literal);
      continue;
    }
    size_t before = to.size();
    if (llvm::Error error = store->read(literal.blob, to))
      return error;
    if (to.size() - before != literal.size)
      return inconsistent();
  }
  to.append(stored, copied);
  return llvm::Error::success();
}

llvm::Expected<std::string> Snapshot::text(Literals literals) const {
  // The stated sizes are checked only as the text is read.
  constexpr uint64_t kMostReserved = 256 << 20, kFoldedBytes = 64;
  uint64_t size = bytes;
  if (literals == Literals::Folded)
    for (const UnitPtr &unit : parts)
      for (const Literal &literal : unit->literals)
        size += kFoldedBytes - literal.size;
  std::string text;
  text.reserve(std::min(size, kMostReserved));
  for (const UnitPtr &unit : parts)
    if (llvm::Error error = append(*unit, literals, text))
      return error;
  return text;
}

llvm::Expected<std::string> Snapshot::text(const Unit &unit, Literals literals) const {
  std::string text;
  if (llvm::Error error = append(unit, literals, text))
    return error;
  // Callers add a line of this text to the lines that the units above it state.
  if (literals == Literals::Folded && llvm::StringRef(text).count('\n') != unit.lineCount)
    return inconsistent();
  return text;
}

llvm::Error Snapshot::print(llvm::raw_ostream &out) const {
  for (const UnitPtr &unit : parts) {
    auto full = text(*unit, Literals::Full);
    if (!full)
      return full.takeError();
    out << *full;
  }
  return llvm::Error::success();
}

llvm::Expected<std::vector<uint32_t>> Snapshot::copyTo(EventBuilder &builder) const {
  std::vector<Unit> copies;
  std::vector<BlobId *> literals, texts, tables;
  copies.reserve(parts.size());
  for (const UnitPtr &unit : parts) {
    Unit &copy = copies.emplace_back(*unit);
    for (Literal &literal : copy.literals)
      literals.push_back(&literal.blob);
    texts.push_back(&copy.text);
    if (copy.ops)
      tables.push_back(&copy.ops);
  }
  std::string bytes;
  for (BlobId *blob : llvm::concat<BlobId *>(literals, texts, tables)) {
    bytes.clear();
    if (llvm::Error error = store->read(*blob, bytes))
      return error;
    *blob = builder.addBlob(bytes);
  }
  std::vector<uint32_t> numbers;
  numbers.reserve(copies.size());
  for (Unit &copy : copies)
    numbers.push_back(builder.addUnit(std::move(copy)));
  return numbers;
}

llvm::Expected<OpTable> Snapshot::ops(const Unit &unit, Locations locations) const {
  if (!unit.ops)
    return OpTable();
  std::string encoded;
  if (llvm::Error error = store->read(unit.ops, encoded))
    return error;
  std::optional<OpTable> table = decodeOpTable(encoded, locations);
  if (!table)
    return inconsistent();
  return std::move(*table);
}

} // namespace passlens
