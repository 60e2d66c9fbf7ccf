#include "core/devices/ValueFlow.h"

#include "core/ir/OpText.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace passlens::devices {
namespace {

using ir::kNone;
using ir::OpId;

/// The results of one op beyond this many are not followed.
constexpr uint32_t kMaxResults = 1024;

bool isCall(const ir::Document &document, OpId op) {
  return ir::lastComponent(meaningOf(document, op)) == "call";
}

/// Its first operand is what it waits for.
bool isAwait(const ir::Op &op) { return op.name == "stream.timepoint.await"; }

bool isIdentity(const ir::Op &op) {
  return llvm::is_contained({"optimization_barrier", "tie_shape", "unrealized_conversion_cast"},
                            ir::lastComponent(op.name)) ||
         op.name == "stream.resource.subview" || op.name == "llvm.load" ||
         op.name == "llvm.extractvalue";
}

bool isSelect(const ir::Op &op) {
  return op.name == "arith.select" || op.name == "hal.allocator.select";
}

} // namespace

llvm::StringRef meaningOf(const ir::Document &document, OpId op) {
  llvm::StringRef name = document.ops[op].name;
  if (ir::lastComponent(name) != "call" && name != "vm.call.variadic")
    return name;
  llvm::StringRef callee = ir::symbolName(ir::OpText(document, op).firstSymbol());
  // A second function for the same op has a number after its name.
  return callee.starts_with("hal.") ? callee.rtrim("_0123456789") : name;
}

bool isGlobal(const ir::Document &document, OpId op) {
  return !document.ops[op].symbol.empty() && document.ops[op].name.contains(".global");
}

Access accessOf(const ir::Document &document, OpId op) {
  // In the LLVM dialect the address stands for the contents, and `llvm.load` passes it on.
  if (document.ops[op].name == "llvm.mlir.addressof")
    return Access::Load;
  llvm::StringRef verb = document.ops[op].name.split(".global").second.drop_while(
      [](char c) { return c == '.' || c == '_'; });
  return verb.starts_with("load")    ? Access::Load
         : verb.starts_with("store") ? Access::Store
                                     : Access::None;
}

bool onlyForwards(const ir::Document &document, OpId id) {
  const ir::Op &op = document.ops[id];
  llvm::StringRef verb = ir::lastComponent(op.name);
  return llvm::is_contained({"scf", "cf", "affine"}, op.name.split('.').first) ||
         isCall(document, id) || isAwait(op) || isIdentity(op) || isSelect(op) ||
         verb == "return" || verb == "yield" || !op.symbol.empty() || verb == "module" ||
         verb == "initializer" || accessOf(document, id) != Access::None;
}

bool mentionsTensors(const ir::Document &document, OpId op) {
  ir::OpText text(document, op);
  return text.mentions("tensor<") || text.mentions("!stream.resource");
}

bool hasKernelBody(const ir::Document &document, OpId id) {
  const ir::Op &op = document.ops[id];
  return op.firstRegion != kNone && !onlyForwards(document, id) &&
         !op.name.starts_with("stream.") && mentionsTensors(document, id);
}

llvm::SmallVector<const ir::Ref *, 4> inputsOf(const ir::Document &document, OpId op) {
  OpId end = hasKernelBody(document, op) ? document.ops[op].subtreeEnd : op + 1;
  auto isOuter = [&](ir::ValueId value) {
    return value != kNone && (document.ownerOf(value) < op || document.ownerOf(value) >= end);
  };
  llvm::SmallVector<const ir::Ref *, 4> uses;
  for (OpId user = op; user < end; ++user)
    for (ir::RefId id : document.refsOf(user))
      if (const ir::Ref &ref = document.refs[id];
          ref.kind == ir::RefKind::ValueUse && (user == op || isOuter(ref.target)))
        uses.push_back(&ref);
  return uses;
}

ValueFlow::ValueFlow(const ir::Document &document, llvm::ArrayRef<OpId> hostOps)
    : document(document) {
  for (const ir::Op &op : document.ops)
    lines.push_back(op.firstLine);
  for (const ir::Value &value : document.values) {
    const ir::Ref &definition = document.refs[value.definition];
    firstPoints.push_back(lines.size());
    lines.insert(lines.end(), std::min(definition.element, kMaxResults),
                 document.lineAt(definition.text.begin));
  }
  firstPoints.push_back(lines.size());

  for (OpId op : hostOps) {
    addNamedOperands(op);
    if (document.ops[op].next == kNone && document.ops[op].parent != kNone)
      addTerminator(op);
  }
  ir::SymbolTable symbols(document);
  for (OpId id : hostOps) {
    const ir::Op &op = document.ops[id];
    Access access = accessOf(document, id);
    Points inputs = operands(id);
    if (isIdentity(op))
      forward(inputs, results(id));
    if (isAwait(op) && !inputs.empty())
      forward(llvm::ArrayRef(inputs).drop_front(), results(id));
    for (size_t index = 0; isSelect(op) && index < inputs.size(); ++index)
      forward(inputs[index], results(id));
    bool calls = isCall(document, id);
    if (access == Access::None && !calls)
      continue;
    OpId target = symbols.lookUp(ir::OpText(document, id).firstSymbol(), id);
    if (target == kNone)
      continue;
    forward(inputs, calls ? arguments(target) : Points{target});
    forward(calls ? returned.lookup(target) : Points{target}, results(id));
  }
}

ValueFlow::Point ValueFlow::pointOf(const ir::Ref &use) const {
  if (use.target == kNone)
    return kNone;
  uint32_t element = use.kind == ir::RefKind::ValueUse ? use.element : 0;
  return element < firstPoints[use.target + 1] - firstPoints[use.target]
             ? firstPoints[use.target] + element
             : kNone;
}

ValueFlow::Points ValueFlow::operands(OpId op) const {
  Points points;
  for (const ir::Ref *use : inputsOf(document, op))
    points.push_back(pointOf(*use));
  return points;
}

ValueFlow::Point ValueFlow::tiedOperand(OpId op) const {
  for (ir::RefId id : document.refsOf(op)) {
    const ir::Ref &ref = document.refs[id];
    if (ref.kind == ir::RefKind::ValueUse &&
        document.text().take_front(ref.text.begin).rtrim(" (").ends_with("->"))
      return pointOf(ref);
  }
  return kNone;
}

ValueFlow::Points ValueFlow::defined(ir::Chain<ir::Ref> refs, bool isResult) const {
  Points points;
  for (ir::RefId id : refs) {
    const ir::Ref &ref = document.refs[id];
    if (ref.kind == ir::RefKind::ValueDefinition &&
        (document.values[ref.target].kind == ir::ValueKind::Result) == isResult)
      llvm::append_range(points, llvm::seq(firstPoints[ref.target], firstPoints[ref.target + 1]));
  }
  return points;
}

ValueFlow::Points ValueFlow::results(OpId op) const { return defined(document.refsOf(op), true); }

ValueFlow::Points ValueFlow::arguments(OpId op) const {
  Points points = defined(document.refsOf(op), false);
  ir::RegionId region = document.ops[op].firstRegion;
  if (points.empty() && region != kNone && document.regions[region].firstBlock != kNone)
    return defined(document.refsOfLabel(document.regions[region].firstBlock), false);
  return points;
}

void ValueFlow::forward(llvm::ArrayRef<Point> from, llvm::ArrayRef<Point> to) {
  for (auto [source, target] : llvm::zip(from, to))
    if (source != kNone && target != kNone)
      forwards.emplace_back(source, target);
}

/// `%inner = %outer`, `%outer as %inner`, and `^block(%value)`.
void ValueFlow::addNamedOperands(OpId op) {
  const ir::Ref *previous = nullptr;
  Points blockArguments;
  size_t passed = 0;
  for (ir::RefId id : document.refsOf(op)) {
    const ir::Ref &ref = document.refs[id];
    bool isUse = ref.kind == ir::RefKind::ValueUse;
    llvm::StringRef between =
        previous ? document.text({previous->text.end, ref.text.begin}).trim() : "";
    if (ref.kind == ir::RefKind::Successor && ref.target != kNone) {
      blockArguments = defined(document.refsOfLabel(ref.target), false);
      passed = 0;
    } else if (isUse && passed < blockArguments.size()) {
      forward(pointOf(ref), blockArguments[passed++]);
    } else if (isUse && between == "=" && previous->kind == ir::RefKind::ValueDefinition) {
      forward(pointOf(ref), pointOf(*previous));
    } else if (ref.kind == ir::RefKind::ValueDefinition && between == "as" &&
               previous->kind == ir::RefKind::ValueUse) {
      forward(pointOf(*previous), pointOf(ref));
    }
    previous = &ref;
  }
}

void ValueFlow::addTerminator(OpId op) {
  llvm::StringRef verb = ir::lastComponent(document.ops[op].name);
  OpId parent = document.ops[op].parent;
  llvm::StringRef construct = ir::lastComponent(document.ops[parent].name);
  Points values = operands(op);
  if (verb == "condition" && !values.empty()) {
    values.erase(values.begin());
    forward(values, results(parent));
    ir::RegionId body = document.regions[document.ops[parent].firstRegion].next;
    if (body != kNone && document.regions[body].firstBlock != kNone)
      forward(values, defined(document.refsOfLabel(document.regions[body].firstBlock), false));
  }
  if (verb != "yield" && verb != "return")
    return;
  if (!document.ops[parent].symbol.empty()) {
    Points &points = returned[parent];
    for (; points.size() < values.size(); lines.push_back(document.ops[op].firstLine))
      points.push_back(lines.size());
    return forward(values, points);
  }
  if (construct != "while")
    forward(values, results(parent));
  if (construct == "while" || construct == "for")
    forward(values, llvm::ArrayRef(arguments(parent)).take_back(values.size()));
}

} // namespace passlens::devices
