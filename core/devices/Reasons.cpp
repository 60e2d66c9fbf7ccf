// The part of the Placer that says why an op is where it is.
#include "core/devices/Placer.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::devices {
namespace {

using ir::kNone;
using ir::OpId;
using Point = ValueFlow::Point;

/// Whether the affinity that the op prints is the answer of IREE's analysis, not a request.
bool printsAnAnswer(llvm::StringRef name) {
  return (name.starts_with("stream.tensor.") || name.starts_with("stream.async.")) &&
         !llvm::is_contained(
             {"transfer", "clone", "barrier", "import", "export", "execute", "concurrent"},
             ir::lastComponent(name));
}

Reason inferred(std::string text, uint32_t line = kNone) {
  return {std::move(text), line, /*inferred=*/true};
}

} // namespace

Placer::Derivation Placer::deriveFromOperands(OpId op) const {
  Derivation result{llvm::SmallBitVector(report.devices.size())};
  Point tied = flow.tiedOperand(op), decisive = kNone;
  for (Point operand : flow.operands(op)) {
    const Spread::Mark &mark = producers[operand];
    result.devices |= mark.devices;
    // The operand that was reached first, so that a chain never goes round a loop.
    if (mark.devices.any() &&
        (decisive == kNone || (mark.from == producers[op].from && decisive != tied) ||
         (operand == tied && mark.from < op)))
      decisive = operand;
  }
  if (decisive == kNone)
    return result;
  const Spread::Mark &mark = producers[decisive];
  std::string where = list(result.devices, "and"), text = "its operand is on ";
  if (result.devices.count() > 1)
    text = "ambiguous: its operands are on ";
  else if (decisive == tied)
    text = "it overwrites its tied operand, which is on ";
  else if (mark.from < roles.size() && isGlobal(document, mark.from))
    text = "it reads the global @" + document.ops[mark.from].symbol.str() + ", which is on ";
  result.reasons = {inferred(text + where, flow.lineOf(mark.from)), causes.lookup(mark.seed)};
  // That op has reasons of its own.
  if (mark.seed < roles.size() && printsAnAnswer(document.ops[mark.seed].name))
    result.reasons.pop_back();
  return result;
}

Placer::Derivation Placer::deriveFromUsers(OpId op) const {
  Derivation result{llvm::SmallBitVector(report.devices.size())};
  bool isVariable = isGlobal(document, op);
  Point user = kNone;
  for (Point point : isVariable ? ValueFlow::Points{op} : flow.results(op)) {
    result.devices |= users[point].devices;
    user = std::min(user, users[point].from);
  }
  if (result.devices.none())
    return result;
  std::string text =
      isVariable ? "it is read on " : "it has no placed operand, and its user is on ";
  if (result.devices.count() > 1)
    text = "ambiguous: it is used on ";
  result.reasons = {inferred(text + list(result.devices, "and"), flow.lineOf(user))};
  return result;
}

Placer::Derivation Placer::derive(OpId op) const {
  if (roles[op] == Role::Global && causes.contains(op))
    return {producers[op].devices, {causes.lookup(op)}};
  Derivation result = deriveFromOperands(op);
  if (result.devices.none() && roles[op] != Role::Consumer)
    result = deriveFromUsers(op);
  if (result.devices.any())
    return result;
  return {defaultDevice,
          {inferred(defaultDevice.any()
                        ? "nothing else places it, so it takes the default device"
                        : "unplaced: nothing places it, and there is no default device")}};
}

std::vector<Reason> Placer::explainStatement(OpId op) const {
  const Spread::Mark &mark = producers[op];
  std::vector<Reason> reasons;
  if (mark.seed != op)
    reasons.push_back(
        {"it is inside an op that is on " + list(mark.devices, "or"), flow.lineOf(mark.seed)});
  reasons.push_back(causes.lookup(mark.seed));
  if (mark.devices.count() > 1)
    reasons.front().text.insert(0, "it is chosen at run time: ");
  return reasons;
}

/// Our pipeline records its reasons as words. This finds the op that they speak of.
uint32_t Placer::lineOfRecorded(OpId op, llvm::StringRef reason) const {
  auto isHere = [&](const llvm::SmallBitVector &devices) { return devices == devicesOf(op); };
  if (OpId parent = document.ops[op].parent;
      reason.starts_with("it is inside") && parent != kNone && scopes[parent] != kNone)
    return flow.lineOf(scopes[parent]);
  // Once a dispatch is a call on buffers, its operands no longer tell where the data came from.
  if (document.ops[op].name.contains(".call"))
    return kNone;
  if (reason.ends_with(" is there")) {
    ValueFlow::Points operands = flow.operands(op);
    Point named = flow.tiedOperand(op);
    if (size_t index = 0; reason.consume_front("its operand ") &&
                          !reason.consumeInteger(10, index) && index < operands.size())
      named = operands[index];
    operands.insert(operands.begin(), named);
    for (Point operand : operands)
      if (isHere(homes[operand].devices))
        return flow.lineOf(homes[operand].from);
    return kNone;
  }
  if (!reason.contains("used there") && !reason.contains("needed there") &&
      !reason.contains("pins its result"))
    return kNone;
  for (ir::RefId definition : document.refsOf(op))
    if (document.refs[definition].kind == ir::RefKind::ValueDefinition)
      for (ir::RefId use : document.usesOf(document.refs[definition].target))
        if (OpId user = document.refs[use].op;
            user != kNone && roles[user] != Role::None && isHere(devicesOf(user)))
          return flow.lineOf(user);
  Derivation distant = deriveFromUsers(op);
  return isHere(distant.devices) ? distant.reasons.front().line : kNone;
}

std::vector<Reason> Placer::recordedReasons(OpId op) const {
  std::vector<Reason> reasons;
  if (std::optional<ir::Lexer> list = ir::OpText(document, op).attribute("stream.reasons"))
    for (const ir::Term &item : ir::readTerm(document, *list).items)
      reasons.push_back({ir::decodeString(item.text)});
  if (!reasons.empty() && devicesOf(op).any())
    reasons.front().line = lineOfRecorded(op, reasons.front().text);
  return reasons;
}

void Placer::explain(OpId op, Placement &placement) const {
  if (overrides.pins.contains(placement.line)) {
    placement.reasons = {{"you pinned it"}};
    return;
  }
  placement.reasons = recordedReasons(op);
  if (!placement.reasons.empty())
    return;
  bool isStated = roles[op] == Role::Stated;
  // A clone on another device than its operand's is a transfer that was asked for.
  bool staysPut = ir::lastComponent(placement.op) == "clone" &&
                  placement.op.starts_with("stream.") && derive(op).devices == devicesOf(op);
  if (isStated && !printsAnAnswer(placement.op) && !staysPut) {
    placement.reasons = explainStatement(op);
    return;
  }
  Derivation derived = derive(op);
  placement.reasons = std::move(derived.reasons);
  llvm::SmallBitVector printed = isStated ? devicesOf(op) : setOf(annotatedAffinity(document, op));
  if (printed.none() || printed == derived.devices)
    return;
  placement.device = onlyDevice(printed);
  for (unsigned index : derived.devices.set_bits())
    placement.derived.push_back(report.devices[index].name);
  std::string verdict = derived.devices.count() == 1
                            ? "the rules give " + list(derived.devices, "and") + ": "
                            : "by the rules it is ";
  placement.reasons.front().text.insert(0, "the IR prints " + list(printed, "and") + ", but " +
                                               verdict);
}

} // namespace passlens::devices
