#include "core/devices/Transfers.h"

#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace passlens::devices {
namespace {

using ir::kNone;
using ir::OpId;

constexpr llvm::StringLiteral kScheduledCopy = "stream.cmd.copy";
/// Its operands are the source, an offset, the target, an offset and the length.
constexpr size_t kCopyTarget = 2, kCopyLength = 4;
/// A round trip is looked for over this many transfers.
constexpr int kMaxHops = 16;

/// The size of `4x8xf32>...`, with each element in whole bytes.
std::optional<uint64_t> tensorBytes(llvm::StringRef shape) {
  std::optional<uint64_t> bytes = 1;
  for (uint64_t extent = 0; bytes && !shape.consumeInteger(10, extent) && shape.consume_front("x");)
    bytes = llvm::checkedMulUnsigned(*bytes, extent);
  uint64_t parts = shape.consume_front("complex<") ? 2 : 1;
  uint32_t bits = 64;
  llvm::StringRef width = shape.ltrim("bstuif");
  if (!bytes || (!shape.starts_with("index") && width.consumeInteger(10, bits)))
    return std::nullopt;
  return llvm::checkedMulUnsigned(*bytes, parts * llvm::PowerOf2Ceil(llvm::divideCeil(bits, 8)));
}

/// The number that an operand is, or the size of the tensor that it measures.
std::optional<uint64_t> sizeIn(const ir::Document &document, OpId op, size_t index) {
  auto operands = ir::operandsOf(document, op);
  if (index >= operands.size())
    return std::nullopt;
  if (std::optional<int64_t> size = ir::constantOf(document, operands[index]))
    return *size;
  OpId size = ir::producerOf(document, operands[index]);
  if (size == kNone || ir::lastComponent(document.ops[size].name) != "sizeof")
    return std::nullopt;
  return tensorBytes(document.text(document.ops[size].text).split("tensor<").second);
}

std::string onlyName(const ir::Document &document, const std::optional<ir::Lexer> &affinity) {
  DeviceNames names = readAffinity(document, affinity);
  return names.size() == 1 ? names.front().str() : "";
}

} // namespace

const Transfer *TransferReader::transferOf(OpId op) const {
  auto found = seen.find(op);
  return found == seen.end() ? nullptr : &report.transfers[found->second.index];
}

std::optional<uint64_t> TransferReader::bytesOf(OpId op, OpId maker) const {
  if (meaningOf(document, op).starts_with("hal.")) {
    // A buffer has the size that it was allocated with.
    if (const Transfer *earlier = transferOf(maker))
      return earlier->bytes;
    if (maker == kNone || meaningOf(document, maker) != "hal.buffer.allocate")
      return std::nullopt;
    return sizeIn(document, maker, ir::operandsOf(document, maker).size() - 1);
  }
  llvm::StringRef shape = document.text(document.ops[op].text).rsplit("tensor<").second;
  // A resource is followed by its size.
  return shape.empty() ? sizeIn(document, op, 1) : tensorBytes(shape);
}

void TransferReader::readTransfer(OpId op, const Placer::Home &source, Transfer &transfer) const {
  ir::OpText text(document, op);
  transfer.bytes = bytesOf(op, source.maker);
  for (const std::optional<ir::Lexer> &affinity :
       {text.clause("from"), text.attribute("stream.source"), text.attribute("source_affinity")})
    if (transfer.from.empty())
      transfer.from = onlyName(document, affinity);
  // Inside an execution region, an end that is on the region's own device is not printed.
  if (transfer.from.empty() && transfer.op == "stream.async.transfer")
    transfer.from = placer.surroundingsOf(op);
  if (transfer.from.empty())
    transfer.from = source.device;
  if (transfer.from.empty() && source.maker == kNone &&
      !meaningOf(document, op).starts_with("hal."))
    for (const Device &device : report.devices)
      if (device.isDefault)
        transfer.from = device.name;
}

/// IREE announces a foreign source just before the copy, and a foreign target just after it.
void TransferReader::readCopy(OpId op, const Placer::Home &source, Transfer &transfer) const {
  auto end = [&](OpId neighbour, llvm::StringRef name, llvm::StringRef keyword,
                 const std::string &home) {
    std::string device;
    if (neighbour < document.ops.size() && document.ops[neighbour].name == name)
      device = onlyName(document, ir::OpText(document, neighbour).clause(keyword));
    if (device.empty())
      device = home;
    return device.empty() ? placer.surroundingsOf(op) : device;
  };
  transfer.from = end(op - 1, "stream.cmd.invalidate", "from", source.device);
  transfer.to = end(op + 1, "stream.cmd.flush", "to", placer.homeOfOperand(op, kCopyTarget).device);
  transfer.bytes = sizeIn(document, op, kCopyLength);
}

void TransferReader::findWaste(OpId maker, Transfer &transfer) const {
  if (transfer.to.empty())
    return;
  if (transfer.from == transfer.to) {
    transfer.waste = Waste::SameDevice;
    return;
  }
  for (int hop = 0; hop < kMaxHops && transferOf(maker); ++hop) {
    if (transferOf(maker)->from == transfer.to) {
      transfer.waste = Waste::RoundTrip;
      transfer.outboundLine = transferOf(maker)->line;
      return;
    }
    maker = seen.at(maker).maker;
  }
}

void TransferReader::addToRoute(const Transfer &transfer) {
  auto [known, isNew] = routes.try_emplace(
      {describeEnd(transfer.from, transfer.fromHost), describeEnd(transfer.to, transfer.toHost)},
      report.routes.size());
  if (isNew)
    report.routes.push_back({report.transfers.size()});
  Route &route = report.routes[known->second];
  ++route.count;
  route.bytes = llvm::SaturatingAdd(route.bytes, transfer.bytes.value_or(0));
  route.unsized += transfer.bytes ? 0 : 1;
  route.roundTrips += transfer.waste == Waste::RoundTrip ? 1 : 0;
}

void TransferReader::read(OpId op, const Placement &placement) {
  llvm::StringRef meaning = meaningOf(document, op);
  bool isClone = meaning == "stream.async.clone" || meaning == "stream.tensor.clone";
  if (!isClone && meaning != kScheduledCopy && ir::lastComponent(meaning) != "transfer")
    return;
  Placer::Home source = placer.homeOfOperand(op);
  // IREE writes some transfers as a clone on the target.
  if (isClone && (source.device.empty() || source.device == placement.device))
    return;
  Transfer transfer{placement.line, placement.op, "", placement.device};
  if (meaning == kScheduledCopy)
    readCopy(op, source, transfer);
  else
    readTransfer(op, source, transfer);
  auto [before, after] = document.text(document.ops[op].text).rsplit("->");
  transfer.fromHost = before.contains("resource<staging>") ||
                      llvm::StringRef(placement.reasons.front().text).ends_with("on the host");
  transfer.toHost = after.contains("resource<staging>");
  if (transfer.fromHost)
    transfer.from.clear();
  if (transfer.toHost)
    transfer.to.clear();
  findWaste(source.maker, transfer);
  addToRoute(transfer);
  seen[op] = {report.transfers.size(), source.maker};
  report.transfers.push_back(std::move(transfer));
}

} // namespace passlens::devices
