#include "core/devices/Placer.h"

#include "core/ir/OpText.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::devices {
namespace {

using ir::kNone;
using ir::OpId;
using Point = ValueFlow::Point;

/// IREE gives up after as many.
constexpr int kMaxRounds = 128;

/// Ops that the host answers without the device, or that do not concern one.
bool needsNoDevice(llvm::StringRef name) {
  return llvm::is_contained({"dim", "rank", "sizeof", "size", "query", "id", "is_present",
                             "require", "allocator", "retain", "release"},
                            ir::lastComponent(name)) ||
         name.starts_with("check.") || name.starts_with("util.");
}

/// A scalar is on the host, and an execution region may yield what it has sent elsewhere.
bool holdsItsResults(const ir::Op &op) {
  return op.name != "tensor.extract" && ir::lastComponent(op.name) != "load" &&
         op.name != "stream.async.execute" && op.name != "stream.async.concurrent";
}

/// Whether the text shows that a value is neither a tensor nor a resource.
bool isPlain(const ir::Document &document, ir::ValueId value) {
  if (value == kNone)
    return false;
  if (OpId maker = ir::producerOf(document, value); maker != kNone)
    return !mentionsTensors(document, maker) ||
           ir::lastComponent(document.ops[maker].name) == "dim";
  llvm::StringRef type = document.argumentType(value);
  return !type.empty() && !type.contains('<');
}

/// Ops that start a chain of data, or are so cheap that each device that needs one gets its own.
bool followsUsers(const ir::Document &document, OpId op) {
  return llvm::all_of(inputsOf(document, op),
                      [&](const ir::Ref *use) { return isPlain(document, use->target); }) ||
         llvm::is_contained({"empty", "splat", "alloca", "constant", "from_elements", "import",
                             "fill", "reshape", "expand_shape", "collapse_shape", "cast"},
                            ir::lastComponent(document.ops[op].name));
}

} // namespace

std::vector<OpId> findHostOps(const ir::Document &document) {
  std::vector<OpId> hostOps;
  for (OpId id = 0; id < document.ops.size();) {
    const ir::Op &op = document.ops[id];
    bool isKernel = op.name.contains(".executable") || op.name == "gpu.module";
    // What a lowered `hal` op calls serves all devices.
    if ((isKernel || op.symbol.starts_with("hal.")) && op.firstRegion != kNone) {
      id = op.subtreeEnd;
      continue;
    }
    hostOps.push_back(id);
    id = hasKernelBody(document, id) ? op.subtreeEnd : id + 1;
  }
  return hostOps;
}

Placer::Placer(const ir::Document &document, llvm::ArrayRef<OpId> hostOps, const Report &report,
               const Overrides &overrides)
    : document(document), report(report), overrides(overrides), flow(document, hostOps),
      handles(flow.size(), document.ops.size()), producers(handles), users(handles), homes(handles),
      roles(document.ops.size(), Role::None), scopes(document.ops.size(), kNone) {
  for (auto [index, device] : llvm::enumerate(report.devices)) {
    indices[device.name] = index;
    if (device.isDefault)
      defaultDevice = setOf({device.name});
  }
  for (auto [from, to] : flow.forwards) {
    handles.addEdge(from, to);
    // A global that holds data lives where it is read, wherever it was written.
    if (to >= document.ops.size() || !mentionsTensors(document, to)) {
      producers.addEdge(from, to);
      homes.addEdge(from, to);
    }
    users.addEdge(to, from);
  }
  followHandles(hostOps);
  for (OpId op : hostOps)
    classify(op);
  producers.run();
  followUsers(hostOps);
  findHomes(hostOps);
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
  auto pin = overrides.pins.find(op.firstLine);
  llvm::SmallBitVector devices =
      setOf(pin == overrides.pins.end() ? statedAffinity(document, id) : DeviceNames{pin->second});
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
  if (!op.name.starts_with("hal.") && !op.name.contains(".call"))
    return false;
  for (Point operand : flow.operands(id)) {
    const Spread::Mark &handle = handles[operand];
    if (handle.devices.any()) {
      seed(id, handle.devices,
           {llvm::formatv("it is given the device {0}", list(handle.devices, "or")),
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
  if (isGlobal(document, id) && mentionsTensors(document, id))
    roles[id] = isStated ? Role::Stated : Role::Global;
  if (!op.symbol.empty())
    return seedArguments(id);
  llvm::StringRef meaning = meaningOf(document, id);
  if (needsNoDevice(meaning))
    return;
  ValueFlow::Points results = flow.results(id);
  if (onlyForwards(document, id) && !(isStated && op.firstRegion == kNone))
    return;

  ValueFlow::Points operands = flow.operands(id);
  if (isStated) {
    roles[id] = Role::Stated;
  } else if (meaning.starts_with("hal.command_buffer.") || meaning.starts_with("hal.buffer.")) {
    roles[id] = Role::Command;
    if (!meaning.starts_with("hal.buffer."))
      operands.truncate(std::min<size_t>(operands.size(), 1));
  } else if (!mentionsTensors(document, id)) {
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
  if (!holdsItsResults(op))
    return;
  for (Point result : results)
    producers.addEdge(id, result);
}

bool Placer::floats(OpId op) const {
  return (roles[op] == Role::Floating || roles[op] == Role::Global) && producers[op].devices.none();
}

const llvm::SmallBitVector &Placer::devicesOf(OpId op) const {
  const llvm::SmallBitVector &devices = (floats(op) ? users : producers)[op].devices;
  return devices.any() || roles[op] == Role::Command ? devices : defaultDevice;
}

bool Placer::placeGlobals(llvm::ArrayRef<OpId> hostOps) {
  bool placedAny = false;
  for (OpId op : hostOps) {
    if (roles[op] != Role::Global || !users[op].devices.test(producers[op].devices))
      continue;
    seed(op, users[op].devices, deriveFromUsers(op).reasons.front());
    placedAny = true;
  }
  producers.run();
  return placedAny;
}

void Placer::followUsers(llvm::ArrayRef<OpId> hostOps) {
  auto working = llvm::make_filter_range(hostOps, [&](OpId op) {
    return roles[op] != Role::None && roles[op] != Role::Command && roles[op] != Role::Global;
  });
  for (OpId op : working) {
    for (Point operand : flow.operands(op))
      users.addEdge(op, operand);
    if (floats(op))
      for (Point result : flow.results(op))
        users.addEdge(result, op);
  }
  // A global draws its other readers to its device, and these may place more globals.
  for (int round = 0; round < kMaxRounds; ++round) {
    for (OpId op : working)
      if (producers[op].devices.test(users[op].devices))
        users.seed(op, producers[op].devices);
    users.run();
    if (!placeGlobals(hostOps))
      break;
  }
  for (OpId op : working)
    if (!floats(op) && producers[op].devices.none())
      users.seed(op, defaultDevice);
  users.run();
  for (auto [value, global] : flow.forwards)
    if (global < roles.size() && roles[global] == Role::Global && users[global].seed == kNone &&
        producers[value].devices.any())
      seed(global, producers[value].devices | producers[global].devices,
           {"it is never read, and what is stored in it is on " +
                list(producers[value].devices, "and"),
            flow.lineOf(producers[value].from), /*inferred=*/true});
}

void Placer::findHomes(llvm::ArrayRef<OpId> hostOps) {
  for (const auto &[point, cause] : causes)
    if (point >= roles.size())
      homes.seed(point, producers[point].devices);
  for (OpId op : hostOps) {
    if (roles[op] == Role::None || !holdsItsResults(document.ops[op]) || devicesOf(op).none())
      continue;
    homes.seed(op, devicesOf(op));
    // The results of a call come from the function.
    if (!onlyForwards(document, op))
      for (Point result : flow.results(op))
        homes.addEdge(op, result);
  }
  homes.run();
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

std::optional<Placement> Placer::place(OpId id) const {
  if (roles[id] == Role::None || (roles[id] == Role::Command && producers[id].devices.none()))
    return std::nullopt;
  const ir::Op &op = document.ops[id];
  Placement placement{.line = op.firstLine,
                      .op = op.name.str(),
                      .device = onlyDevice(devicesOf(id)),
                      .inferred = roles[id] != Role::Stated};
  if (!op.symbol.empty())
    placement.symbol = op.symbol;
  else if (op.name.contains(".call") || ir::lastComponent(op.name) == "dispatch")
    placement.symbol = ir::symbolName(ir::OpText(document, id).callee());
  explain(id, placement);
  return placement;
}

std::vector<uint32_t> Placer::placeValues() const {
  std::vector<uint32_t> values(document.values.size(), kNone);
  for (auto [value, device] : llvm::enumerate(values))
    for (const Spread *spread : {&homes, &handles})
      if (const auto &devices = (*spread)[flow.pointOfValue(value)].devices; devices.count() == 1)
        device = devices.find_first();
  return values;
}

Placer::Home Placer::homeOfOperand(OpId op, size_t first) const {
  ValueFlow::Points operands = flow.operands(op);
  for (Point operand : llvm::ArrayRef(operands).drop_front(std::min(first, operands.size())))
    if (const Spread::Mark &mark = homes[operand]; mark.devices.any())
      return {onlyDevice(mark.devices), mark.from < roles.size() ? mark.from : kNone};
  return {};
}

std::string Placer::surroundingsOf(OpId op) const {
  OpId parent = document.ops[op].parent;
  return parent == kNone || scopes[parent] == kNone ? ""
                                                    : onlyDevice(producers[scopes[parent]].devices);
}

} // namespace passlens::devices
