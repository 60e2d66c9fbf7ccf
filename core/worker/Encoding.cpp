#include "core/worker/Encoding.h"

#include "core/worker/Bytes.h"

#include <array>

namespace passlens {
namespace {

/// Each is stored as a column after the lines, since neighbouring ops have neighbouring values.
constexpr std::array opColumns{&OpRecord::id, &OpRecord::origin, &OpRecord::location};

/// The ops that each pass made have a run of ids, and those runs are interleaved. So a value is
/// given as its distance from the nearest of several recent ones.
class RecentValues {
public:
  int64_t encode(uint32_t value) {
    auto distanceFrom = [&](uint32_t recent) { return std::abs(int64_t{value} - recent); };
    int64_t index = 0;
    if (distanceFrom(values[0]) > 1)
      index = std::ranges::min_element(values, {}, distanceFrom) - values.begin();
    int64_t code = (int64_t{value} - values[index]) * count + index;
    decode(code);
    return code;
  }

  uint32_t decode(int64_t code) {
    int64_t index = code & (count - 1), distance = code >> countLog;
    uint32_t value = values[index] + static_cast<uint32_t>(distance);
    // A distant value starts a run of its own, in the place of the oldest.
    if (std::abs(distance) > maxStep)
      index = count - 1;
    for (; index > 0; --index)
      values[index] = values[index - 1];
    return values[0] = value;
  }

private:
  static constexpr int64_t countLog = 3, count = 1 << countLog, maxStep = 31;
  std::array<uint32_t, count> values{};
};

/// The fewest bytes that each takes, so that a short frame cannot claim much memory.
constexpr size_t unitBytes = 16, literalBytes = 11, opBytes = 4, locationBytes = 4;

/// The last blob written for each purpose.
struct BlobCursors {
  BlobId text = 0, ops = 0, literal = 0;
};

void encodeUnit(const Unit &unit, BlobCursors &last, ByteWriter &out) {
  out.number(static_cast<uint64_t>(unit.kind));
  out.string(unit.opName);
  out.string(unit.symbol);
  out.hash(unit.hash);
  out.number(unit.lineCount);
  out.number(unit.byteCount);
  out.delta(unit.text, last.text);
  out.delta(unit.ops, last.ops);
  out.number(unit.literals.size());
  for (const Literal &literal : unit.literals) {
    out.number(literal.offset);
    out.delta(literal.blob, last.literal);
    out.number(literal.size);
    out.hash(literal.hash);
  }
}

void decodeUnit(ByteReader &in, BlobCursors &last, Unit &unit) {
  uint64_t kind = in.number();
  // A kind from a later release is shown as text.
  if (kind <= static_cast<uint64_t>(UnitKind::Unknown))
    unit.kind = static_cast<UnitKind>(kind);
  unit.opName = in.string();
  unit.symbol = in.string();
  unit.hash = in.hash();
  unit.lineCount = in.number();
  unit.byteCount = in.number();
  in.require(unit.lineCount <= unit.byteCount);
  unit.text = in.delta(last.text);
  unit.ops = in.delta(last.ops);
  unit.literals.resize(in.count(literalBytes));
  for (Literal &literal : unit.literals) {
    literal.offset = in.number();
    literal.blob = in.delta(last.literal);
    literal.size = in.number();
    literal.hash = in.hash();
  }
}

} // namespace

std::string encodeOpTable(const OpTable &table) {
  std::string bytes;
  {
    ByteWriter out(bytes);
    out.number(0);
    out.number(table.ops.size());
    uint32_t previous = 0;
    for (const OpRecord &op : table.ops)
      out.delta(op.line, previous);
    for (auto column : opColumns) {
      RecentValues recent;
      for (const OpRecord &op : table.ops)
        out.signedNumber(recent.encode(op.*column));
    }
    out.number(table.locations.size());
    uint32_t line = 0;
    for (const SourceLocation &location : table.locations) {
      out.delta(location.line, line);
      out.number(location.column);
    }
    llvm::StringRef file;
    for (const SourceLocation &location : table.locations) {
      out.number(location.file != file);
      if (location.file != file)
        out.string(file = location.file);
      out.string(location.full);
    }
  }
  return bytes;
}

std::optional<OpTable> decodeOpTable(llvm::StringRef bytes, Locations locations) {
  ByteReader in(bytes);
  OpTable table;
  size_t count = in.count(opBytes);
  // A table of format 1 starts with its size, and has plain differences.
  bool hasDeltas = count > 0;
  table.ops.resize(hasDeltas ? count : in.count(opBytes));
  uint32_t previous = 0;
  for (OpRecord &op : table.ops)
    op.line = in.delta(previous);
  for (auto column : opColumns) {
    RecentValues recent;
    previous = 0;
    for (OpRecord &op : table.ops)
      op.*column = hasDeltas ? in.delta(previous) : recent.decode(in.signedNumber());
  }
  // In format 1, a table without ops ends here.
  if (locations == Locations::Skip || (table.ops.empty() && in.rest().empty()))
    return in.ok() ? std::optional(std::move(table)) : std::nullopt;
  table.locations.resize(in.count(locationBytes));
  uint32_t line = 0;
  for (SourceLocation &location : table.locations) {
    location.line = in.delta(line);
    location.column = in.number();
  }
  llvm::StringRef file;
  for (SourceLocation &location : table.locations) {
    if (in.number())
      file = in.string();
    location.file = file;
    location.full = in.string();
  }
  for (const OpRecord &op : table.ops)
    in.require(op.location < table.locations.size());
  if (!in.ok())
    return std::nullopt;
  return table;
}

std::string encodeManifest(const StepEvent &event) {
  std::string bytes;
  {
    ByteWriter out(bytes);
    out.number(event.newUnits.size());
    BlobCursors last;
    for (const Unit &unit : event.newUnits)
      encodeUnit(unit, last, out);
    out.number(event.units.size());
    uint32_t previous = 0;
    for (uint32_t number : event.units)
      out.delta(number, previous);
    out.number(event.info.merges.size());
    OpId op = 0, merged = 0;
    for (const auto &merge : event.info.merges) {
      out.delta(merge.first, op);
      out.delta(merge.second, merged);
    }
  }
  return bytes;
}

bool decodeManifest(llvm::StringRef bytes, StepEvent &event) {
  ByteReader in(bytes);
  event.newUnits.resize(in.count(unitBytes));
  BlobCursors last;
  for (Unit &unit : event.newUnits)
    decodeUnit(in, last, unit);
  event.units.resize(in.count());
  uint32_t previous = 0;
  for (uint32_t &number : event.units)
    number = in.delta(previous);
  event.info.merges.resize(in.count());
  OpId op = 0, merged = 0;
  for (auto &merge : event.info.merges) {
    merge.first = in.delta(op);
    merge.second = in.delta(merged);
  }
  return in.ok();
}

} // namespace passlens
