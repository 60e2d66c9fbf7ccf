#include "core/worker/Encoding.h"

#include "core/worker/Bytes.h"

#include <array>

namespace passlens {
namespace {

/// Each is stored as a column, since neighbouring ops have neighbouring values.
constexpr std::array opColumns{&OpRecord::line, &OpRecord::id, &OpRecord::origin,
                               &OpRecord::location};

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
  unit.literals.resize(in.count());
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
    out.number(table.ops.size());
    for (auto column : opColumns) {
      uint32_t previous = 0;
      for (const OpRecord &op : table.ops)
        out.delta(op.*column, previous);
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

std::optional<OpTable> decodeOpTable(llvm::StringRef bytes) {
  ByteReader in(bytes);
  OpTable table;
  table.ops.resize(in.count());
  for (auto column : opColumns) {
    uint32_t previous = 0;
    for (OpRecord &op : table.ops)
      op.*column = in.delta(previous);
  }
  table.locations.resize(in.count());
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
  event.newUnits.resize(in.count());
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
