#include "core/diff/OpIndex.h"

#include "core/ir/Fingerprint.h"

namespace passlens::diff {

using ir::kNone;
using ir::mixHash;

OpIndex::OpIndex(const ir::Document &document)
    : document(document), partner(document.ops.size() + document.blocks.size(), kNone) {
  fingerprint.reserve(partner.size());
  name.reserve(opCount());
  scope.reserve(opCount());
  places.reserve(opCount());
  operandStarts.reserve(opCount() + 1);
  // Each value has a ref that defines it.
  allOperands.reserve(document.refs.size() - document.values.size());
  allOperandRefs.reserve(allOperands.capacity());
  for (ir::OpId id = 0; id < opCount(); ++id) {
    fingerprint.push_back(op(id).fingerprint);
    ir::OpId parent = op(id).parent;
    ir::RefId first = op(id).firstRef;
    bool startsWithName = first != kNone && document.refs[first].text.begin == op(id).text.begin;
    places.emplace_back(parent, op(id).block, op(id).subtreeEnd - id, op(id).firstRegion != kNone,
                        !op(id).symbol.empty(), startsWithName, op(id).next == kNone);
    name.push_back(ir::hashText(op(id).name));
    scope.push_back(parent == kNone || hasSymbol(parent) ? parent : scope[parent]);
    operandStarts.push_back(allOperands.size());
    for (ir::RefId ref : document.refsOf(id)) {
      if (!isOperand(document.refs[ref]))
        continue;
      allOperands.push_back(operandOf(document.refs[ref]));
      allOperandRefs.push_back(ref);
    }
  }
  operandStarts.push_back(allOperands.size());
  for (const ir::Block &block : document.blocks)
    fingerprint.push_back(block.fingerprint);
  hashNeighbourhoods();
}

Operand OpIndex::operandOf(const ir::Ref &ref) const {
  if (ref.target == kNone)
    return {kNone,
            static_cast<uint32_t>(ir::hashText(document.text(ref.text)) & Operand::kIndexMask)};
  if (ref.kind == ir::RefKind::Successor)
    return {nodeOfBlock(ref.target), Operand::kLabel};
  const ir::Value &value = document.values[ref.target];
  const ir::Ref &definition = document.refs[value.definition];
  uint32_t index = (value.position + ref.element) & Operand::kIndexMask;
  return {definition.op != kNone ? definition.op : nodeOfBlock(definition.block),
          value.kind == ir::ValueKind::Result ? index : index | Operand::kArgument};
}

void OpIndex::hashNeighbourhoods() {
  shape.assign(fingerprint.begin(), fingerprint.begin() + opCount());
  for (ir::OpId id = opCount(); id-- > 0;)
    if (ir::OpId parent = parentOf(id); parent != kNone)
      shape[parent] = mixHash(shape[parent], shape[id]);

  lineage = shape;
  context.assign(opCount(), 0);
  // What the arguments of each op's regions are computed from. It leaves out the op's body and a
  // function's signature, so that a change there does not spread to every op inside.
  std::vector<uint64_t> inputs(opCount());
  for (ir::OpId id = 0; id < opCount(); ++id) {
    uint64_t sources = 0;
    uint64_t producers = fingerprint[id];
    for (Operand operand : operands(id)) {
      uint64_t source = 0;
      if (operand.isResult()) {
        source = lineage[operand.owner];
        producers = mixHash(producers, fingerprint[operand.owner]);
        context[operand.owner] += mixHash(fingerprint[id], 0);
      } else if (operand.isArgument()) {
        source = inputs[document.ops.size() > operand.owner
                            ? operand.owner
                            : document.parentOf(operand.owner - opCount())];
      }
      sources = mixHash(sources + source, operand.position);
    }
    inputs[id] = sources;
    lineage[id] = mixHash(shape[id], sources);
    context[id] += producers;
  }
}

void OpIndex::appendOps(ir::BlockId block, std::vector<ir::OpId> &ops) const {
  const ir::Block &range = document.blocks[block];
  for (ir::OpId id = range.firstOp; id != kNone && id <= range.lastOp; id += sizeOf(id))
    ops.push_back(id);
}

void OpIndex::collectOps(ir::RegionId region, std::vector<ir::OpId> &ops) const {
  ops.clear();
  for (ir::BlockId block : document.blocksOf(region))
    appendOps(block, ops);
}

} // namespace passlens::diff
