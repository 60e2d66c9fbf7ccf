#include "core/devices/Devices.h"

#include "core/devices/Declarations.h"
#include "core/devices/Placer.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace passlens::devices {
namespace {

using ir::kNone;
using ir::OpId;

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

std::optional<uint64_t> transferredBytes(const ir::Document &document, OpId op) {
  llvm::StringRef text = document.text(document.ops[op].text);
  if (llvm::StringRef shape = text.rsplit("tensor<").second; !shape.empty())
    return tensorBytes(shape);
  // A resource is followed by its size, and a buffer has the size that it was allocated with.
  auto operands = ir::operandsOf(document, op);
  if (document.ops[op].name.starts_with("hal.") && !operands.empty()) {
    OpId producer = ir::producerOf(document, operands.front());
    if (producer == kNone || document.ops[producer].name != "hal.buffer.allocate")
      return std::nullopt;
    operands = ir::operandsOf(document, producer);
  }
  if (operands.size() < 2)
    return std::nullopt;
  if (std::optional<int64_t> size = ir::constantOf(document, operands[1]))
    return *size;
  OpId size = ir::producerOf(document, operands[1]);
  if (size == kNone || ir::lastComponent(document.ops[size].name) != "sizeof")
    return std::nullopt;
  return tensorBytes(document.text(document.ops[size].text).split("tensor<").second);
}

Transfer readTransfer(const ir::Document &document, OpId op, const Placer &placer,
                      const Placement &placement) {
  Transfer transfer{placement.line, placement.op, "", placement.device,
                    transferredBytes(document, op)};
  ir::OpText text(document, op);
  for (const std::optional<ir::Lexer> &source :
       {text.clause("from"), text.attribute("stream.source"), text.attribute("source_affinity")})
    if (DeviceNames names = readAffinity(document, source); names.size() == 1)
      transfer.from = names.front();
  // Inside an execution region, an end that is on the region's own device is not printed.
  if (transfer.from.empty() && placement.op == "stream.async.transfer")
    transfer.from = placer.surroundingsOf(op);
  if (transfer.from.empty())
    transfer.from = placer.sourceOf(op);
  return transfer;
}

} // namespace

Report analyze(const ir::Document &document) {
  Report report;
  findDevices(document, report);
  if (report.devices.empty())
    return report;
  std::vector<OpId> hostOps = findHostOps(document);
  Placer placer(document, hostOps, report);
  ir::SymbolTable symbols(document);
  for (OpId op : hostOps) {
    if (!document.ops[op].symbol.empty())
      llvm::append_range(report.boundaries, readBoundaries(document, op));
    std::optional<Placement> placement = placer.place(op);
    if (!placement)
      continue;
    if (const ir::OutlineEntry *function = symbols.entryAround(op))
      placement->function = function->name;
    if (ir::lastComponent(placement->op) == "transfer")
      report.transfers.push_back(readTransfer(document, op, placer, *placement));
    report.placements.push_back(std::move(*placement));
  }
  return report;
}

std::string describe(const Target &target) {
  std::string ordinal = target.ordinal ? " #" + std::to_string(*target.ordinal) : "";
  if (target.kind == TargetKind::Fallback)
    return "the same as @" + target.id;
  if (target.kind == TargetKind::Ordinal)
    return "the runtime's device" + ordinal;
  std::vector<llvm::StringRef> formats;
  formats.reserve(target.executables.size());
  for (const Executable &executable : target.executables)
    formats.emplace_back(executable.format);
  return target.id + ordinal + (formats.empty() ? "" : " (" + llvm::join(formats, ", ") + ")");
}

std::string describe(llvm::ArrayRef<Target> targets) {
  return llvm::join(llvm::map_range(targets, [](const Target &target) { return describe(target); }),
                    ", else ");
}

llvm::StringRef describe(DeviceState state) {
  static constexpr std::array kNames = {"promised", "requested", "declared", "initialized"};
  return kNames[static_cast<size_t>(state)];
}

} // namespace passlens::devices
