#include "core/devices/Placer.h"

#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::devices {
namespace {

using ir::kNone;
using ir::OpId;
using Point = ValueFlow::Point;

bool mentionsData(const ir::Document &document, OpId op) {
  ir::OpText text(document, op);
  return text.mentions("tensor<") || text.mentions("!stream.resource");
}

/// Ops that the host answers without the device, or that do not concern one.
bool isQuery(llvm::StringRef name) {
  return llvm::is_contained({"dim", "rank", "sizeof", "size", "query", "id", "is_present",
                             "require", "allocator", "retain", "release"},
                            ir::lastComponent(name)) ||
         name.starts_with("check.") || name.starts_with("util.");
}

bool yieldsScalar(llvm::StringRef name) {
  return name == "tensor.extract" || ir::lastComponent(name) == "load";
}

/// Ops that start a chain of data, or are so cheap that each device that needs one gets its own.
bool followsUsers(const ir::Document &document, OpId op) {
  return ir::operandsOf(document, op).empty() ||
         llvm::is_contained({"empty", "splat", "alloca", "constant", "from_elements", "import",
                             "fill", "reshape", "expand_shape", "collapse_shape", "cast"},
                            ir::lastComponent(document.ops[op].name));
}

std::vector<Reason> recordedReasons(const ir::Document &document, OpId op) {
  std::vector<Reason> reasons;
  if (std::optional<ir::Lexer> list = ir::OpText(document, op).attribute("stream.reasons"))
    for (const ir::Term &item : ir::readTerm(document, *list).items)
      reasons.push_back({ir::decodeString(item.text)});
  return reasons;
}

} // namespace

std::vector<OpId> findHostOps(const ir::Document &document) {
  std::vector<OpId> hostOps;
  for (OpId id = 0; id < document.ops.size();) {
    const ir::Op &op = document.ops[id];
    bool isKernel = op.name.contains(".executable") || op.name == "gpu.module";
    if (isKernel && op.firstRegion != kNone) {
      id = op.subtreeEnd;
      continue;
    }
    hostOps.push_back(id);
    bool opaque = op.firstRegion != kNone && !onlyForwards(document, id) &&
                  !op.name.starts_with("stream.") && mentionsData(document, id);
    id = opaque ? op.subtreeEnd : id + 1;
  }
  return hostOps;
}

Placer::Placer(const ir::Document &document, llvm::ArrayRef<OpId> hostOps, const Report &report)
    : document(document), report(report), flow(document, hostOps), handles(flow.size()),
      producers(flow.size()), users(flow.size()), roles(document.ops.size(), Role::None),
      scopes(document.ops.size(), kNone) {
  for (auto [index, device] : llvm::enumerate(report.devices)) {
    indices[device.name] = index;
    if (device.isDefault)
      defaultDevice = setOf({device.name});
  }
  for (auto [from, to] : flow.forwards) {
    handles.addEdge(from, to);
    // A global that holds data lives where it is read, wherever it was written.
    if (to >= document.ops.size() || !mentionsData(document, to))
      producers.addEdge(from, to);
    users.addEdge(to, from);
  }
  followHandles(hostOps);
  for (OpId op : hostOps)
    classify(op);
  producers.run();
  followUsers(hostOps);
}

llvm::SmallBitVector Placer::setOf(const DeviceNames &names) const {
  llvm::SmallBitVector devices(report.devices.size());
  for (llvm::StringRef name : names)
    if (auto found = indices.find(name); found != indices.end())
      devices.set(found->second);
  return devices;
}

void Placer::followHandles(llvm::ArrayRef<OpId> hostOps) {
  for (OpId op : hostOps)
    if (isGlobal(document, op) && indices.contains(document.ops[op].symbol))
      handles.seed(op, setOf({document.ops[op].symbol}));
  handles.run();
}

void Placer::seed(Point point, const llvm::SmallBitVector &devices, Reason reason) {
  producers.seed(point, devices);
  causes[point] = std::move(reason);
}

void Placer::seedArguments(OpId function) {
  ValueFlow::Points arguments = flow.arguments(function);
  for (const Boundary &boundary : readBoundaries(document, function))
    if (!boundary.isResult && boundary.index < arguments.size())
      seed(arguments[boundary.index], setOf({boundary.device}),
           {llvm::formatv("argument {0} of @{1} has the affinity @{2}", boundary.index,
                          boundary.function, boundary.device),
            boundary.line});
}

bool Placer::seedIfStated(OpId id) {
  const ir::Op &op = document.ops[id];
  llvm::SmallBitVector devices = setOf(statedAffinity(document, id));
  if (devices.any()) {
    scopes[id] = id;
    bool transfers = ir::lastComponent(op.name) == "transfer";
    seed(id, devices,
         {llvm::formatv(transfers ? "{0} has the target {1}" : "{0} has the affinity {1}",
                        op.symbol.empty() ? op.name.str() : "@" + op.symbol.str(),
                        list(devices, "or")),
          op.firstLine});
    return true;
  }
  if (!op.name.starts_with("hal.") && !ir::lastComponent(op.name).contains("call"))
    return false;
  for (Point operand : flow.operands(id)) {
    const Spread::Mark &handle = handles[operand];
    if (handle.devices.any()) {
      seed(id, handle.devices,
           {llvm::formatv("{0} is given the device {1}", op.name, list(handle.devices, "or")),
            flow.lineOf(operand)});
      return true;
    }
  }
  return false;
}

void Placer::classify(OpId id) {
  const ir::Op &op = document.ops[id];
  scopes[id] = op.parent == kNone ? kNone : scopes[op.parent];
  bool isStated = seedIfStated(id);
  if (!op.symbol.empty())
    return seedArguments(id);
  if (isQuery(op.name))
    return;
  ValueFlow::Points results = flow.results(id);
  if (onlyForwards(document, id) && !(isStated && op.firstRegion == kNone))
    return;

  ValueFlow::Points operands = flow.operands(id);
  if (isStated) {
    roles[id] = Role::Stated;
  } else if (op.name.starts_with("hal.command_buffer.") || op.name.starts_with("hal.buffer.")) {
    roles[id] = Role::Command;
    operands.truncate(op.name.starts_with("hal.buffer.") ? operands.size()
                                                         : std::min<size_t>(operands.size(), 1));
  } else if (!mentionsData(document, id)) {
    return;
  } else if (scopes[id] != kNone) {
    roles[id] = Role::Stated;
    producers.addEdge(scopes[id], id);
    operands.clear();
  } else {
    roles[id] = followsUsers(document, id) ? Role::Floating : Role::Consumer;
  }
  for (Point operand : operands)
    producers.addEdge(operand, id);
  if (yieldsScalar(op.name))
    return;
  for (Point result : results)
    producers.addEdge(id, result);
}

void Placer::followUsers(llvm::ArrayRef<OpId> hostOps) {
  for (OpId op : hostOps) {
    if (roles[op] == Role::None || roles[op] == Role::Command)
      continue;
    for (Point operand : flow.operands(op))
      users.addEdge(op, operand);
    if (roles[op] == Role::Floating && producers[op].devices.none()) {
      for (Point result : flow.results(op))
        users.addEdge(result, op);
    } else {
      users.seed(op, producers[op].devices.any() ? producers[op].devices : defaultDevice);
    }
  }
  users.run();
}

std::string Placer::list(const llvm::SmallBitVector &devices, llvm::StringRef conjunction) const {
  std::vector<std::string> names;
  for (unsigned index : devices.set_bits())
    names.push_back("@" + report.devices[index].name);
  return llvm::join(names, (" " + conjunction + " ").str());
}

std::string Placer::onlyDevice(const llvm::SmallBitVector &devices) const {
  return devices.count() == 1 ? report.devices[devices.find_first()].name : "";
}

/// The next link of the chain, and its last. The links between are the reasons of other ops.
std::vector<Reason> Placer::explain(OpId op, const Spread::Mark &mark) const {
  if (mark.seed == kNone)
    return {{defaultDevice.any() ? "nothing else places it, so it takes the default device"
                                 : "unplaced: nothing places it, and there is no default device"}};
  std::vector<Reason> reasons;
  bool ambiguous = mark.devices.count() > 1;
  std::string where = list(mark.devices, "and");
  if (&mark == &users[op])
    return {{ambiguous ? "ambiguous: it is used on " + where + ", so each can get a copy"
                       : "it has no placed operand, and its user is on " + where,
             flow.lineOf(mark.seed)}};
  if (roles[op] == Role::Stated && mark.seed != op)
    reasons.push_back({"it is inside an op that is on " + where, flow.lineOf(mark.seed)});
  else if (mark.seed != op)
    reasons.push_back(
        {(ambiguous ? "ambiguous: its operands are on " : "its operand is on ") + where,
         flow.lineOf(mark.from)});
  else if (ambiguous)
    reasons.push_back({"ambiguous: the device is chosen at run time"});
  reasons.push_back(causes.lookup(mark.seed));
  return reasons;
}

std::optional<Placement> Placer::place(OpId op) const {
  Role role = roles[op];
  if (role == Role::None || (role == Role::Command && producers[op].devices.none()))
    return std::nullopt;
  bool floats = role == Role::Floating && producers[op].devices.none();
  const Spread::Mark &mark = floats ? users[op] : producers[op];
  Placement placement{.line = document.ops[op].firstLine,
                      .op = document.ops[op].name.str(),
                      .device = onlyDevice(mark.devices.any() ? mark.devices : defaultDevice),
                      .reasons = recordedReasons(document, op),
                      .inferred = role != Role::Stated};
  if (placement.reasons.empty())
    placement.reasons = explain(op, mark);
  return placement;
}

std::string Placer::sourceOf(OpId op) const {
  ValueFlow::Points operands = flow.operands(op);
  const llvm::SmallBitVector &devices =
      producers[operands.empty() ? kNone : operands.front()].devices;
  if (devices.any())
    return onlyDevice(devices);
  return document.ops[op].name.starts_with("hal.") ? "" : onlyDevice(defaultDevice);
}

std::string Placer::surroundingsOf(OpId op) const {
  OpId parent = document.ops[op].parent;
  return parent == kNone || scopes[parent] == kNone ? ""
                                                    : onlyDevice(producers[scopes[parent]].devices);
}

} // namespace passlens::devices
