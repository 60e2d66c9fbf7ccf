#include "core/diff/OpIndex.h"

#include "core/ir/Fingerprint.h"

#include <array>

namespace passlens::diff {
namespace {

using ir::kNone;
using ir::mixHash;

Operand operandOf(const ir::Document &document, const ir::Ref &ref, uint32_t opCount) {
  if (ref.target == kNone) [[unlikely]]
    return {kNone,
            static_cast<uint32_t>(ir::hashText(document.text(ref.text)) & Operand::kIndexMask)};
  if (ref.kind == ir::RefKind::Successor)
    return {opCount + ref.target, Operand::kLabel};
  const ir::Value &value = document.values[ref.target];
  const ir::Ref &definition = document.refs[value.definition];
  uint32_t index = (value.position + ref.element) & Operand::kIndexMask;
  return {definition.op != kNone ? definition.op : opCount + definition.block,
          value.kind == ir::ValueKind::Result ? index : index | Operand::kArgument};
}

} // namespace

OpIndex::OpIndex(const ir::Document &document)
    : document(document), partner(document.ops.size() + document.blocks.size(), kNone),
      fingerprint(partner.size()), name(document.ops.size()), count(document.ops.size()),
      traits(count), texts(count), names(count), places(count), operandStarts(count + 1),
      // Each value has a ref that defines it.
      allOperands(document.refs.size() - document.values.size()),
      allOperandRefs(allOperands.size()) {
  const ir::Ref *refs = document.refs.data();
  uint32_t operandCount = 0;
  // Most ops have the text, and so the name, of one that came just before.
  struct Seen {
    uint64_t fingerprint;
    uint32_t name;
  };
  std::array<Seen, 256> recent{};
  for (ir::OpId id = 0, end = count; id < end; ++id) {
    const ir::Op &op = document.ops[id];
    fingerprint[id] = op.fingerprint;
    Seen &seen = recent[op.fingerprint % recent.size()];
    if (seen.name == 0 || seen.fingerprint != op.fingerprint) {
      seen = {op.fingerprint, static_cast<uint32_t>(ir::hashText(op.name)) | 1};
      texts.insert(seen.fingerprint);
      names.insert(seen.name);
    }
    name[id] = seen.name;
    places[id] = {op.parent, op.block, static_cast<uint32_t>(op.subtreeEnd) - id};
    for (ir::RefId ref = op.firstRef; ref != kNone; ref = refs[ref].next) {
      if (!isOperand(refs[ref]))
        continue;
      allOperands[operandCount] = operandOf(document, refs[ref], end);
      allOperandRefs[operandCount++] = ref;
    }
    operandStarts[id + 1] = operandCount;
    bool startsWithName = op.firstRef != kNone && refs[op.firstRef].text.begin == op.text.begin;
    traits[id] = (op.firstRegion != kNone ? Regions : 0) | (op.symbol.empty() ? 0 : Symbol) |
                 (startsWithName ? Results : 0) | (op.next == kNone ? Last : 0);
    if (op.firstRegion != kNone)
      containers.push_back(id);
  }
  for (auto [id, block] : llvm::enumerate(document.blocks))
    fingerprint[nodeOfBlock(id)] = block.fingerprint;
  hashLineages();
}

void OpIndex::meet(const OpIndex &other) {
  for (ir::OpId id = 0; id < count; ++id)
    traits[id] |= other.texts.contains(fingerprint[id]) ? SharedText | SharedName
                  : other.names.contains(name[id])      ? SharedName
                                                        : 0;
}

bool OpIndex::hasFree(Trait trait) const {
  // Without a branch, so that it is compiled to vector instructions.
  uint8_t found = 0;
  for (size_t id = 0; id < count; ++id)
    found |= traits[id] & (partner[id] == kNone ? trait : 0);
  return found != 0;
}

void OpIndex::hashLineages() {
  shape.assign(fingerprint.begin(), fingerprint.begin() + opCount());
  for (ir::OpId id : llvm::reverse(containers)) {
    uint64_t hash = shape[id];
    forEachSibling(id + 1, id + sizeOf(id),
                   [&](ir::OpId child) { hash = mixHash(hash, shape[child]); });
    shape[id] = hash;
  }

  lineage = shape;
  // What the arguments of each op's regions are computed from. It leaves out the op's body and a
  // function's signature, so that a change there does not spread to every op inside.
  std::vector<uint32_t> inputs(opCount());
  for (ir::OpId id = 0, end = opCount(); id < end; ++id) {
    uint64_t sources = 0;
    for (Operand operand : operands(id)) {
      uint64_t source = 0;
      if (operand.isResult())
        source = lineage[operand.owner];
      else if (operand.isArgument())
        source =
            inputs[operand.owner < end ? operand.owner : document.parentOf(operand.owner - end)];
      sources = mixHash(sources + source, operand.position);
    }
    inputs[id] = static_cast<uint32_t>(sources);
    lineage[id] = mixHash(shape[id], sources);
  }
}

void OpIndex::hashContexts() const {
  contexts.resize(opCount());
  for (ir::OpId id = 0; id < opCount(); ++id) {
    uint64_t producers = fingerprint[id];
    for (Operand operand : operands(id)) {
      if (!operand.isResult())
        continue;
      producers = mixHash(producers, fingerprint[operand.owner]);
      contexts[operand.owner] += mixHash(fingerprint[id], 0);
    }
    contexts[id] += producers;
  }
}

void OpIndex::appendOps(ir::BlockId block, std::vector<ir::OpId> &ops) const {
  const ir::Block &range = document.blocks[block];
  if (range.firstOp == kNone)
    return;
  size_t size = ops.size();
  forEachSibling(range.firstOp, range.lastOp + 1, [&](ir::OpId) { ++size; });
  size_t known = ops.size();
  ops.resize(size);
  ir::OpId *next = ops.data() + known;
  forEachSibling(range.firstOp, range.lastOp + 1, [&](ir::OpId id) { *next++ = id; });
}

void OpIndex::collectOps(ir::RegionId region, std::vector<ir::OpId> &ops) const {
  ops.clear();
  for (ir::BlockId block : document.blocksOf(region))
    appendOps(block, ops);
}

} // namespace passlens::diff
