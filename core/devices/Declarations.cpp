#include "core/devices/Declarations.h"

#include "core/devices/Attributes.h"
#include "core/devices/ValueFlow.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace passlens::devices {
namespace {

using ir::kNone;
using ir::OpId;

std::string numberedName(llvm::StringRef number) { return ("__device_" + number).str(); }

class Finder {
public:
  Finder(const ir::Document &document, Report &report) : document(document), report(report) {}

  void run() {
    OpId module = kNone;
    for (OpId op = 0; op < document.ops.size(); ++op) {
      if (module == kNone && document.ops[op].name == "builtin.module")
        addRequested(module = op);
      else if (isGlobal(document, op))
        addGlobal(op);
    }
    addInitializers();
    addTargetsFromMessages();
    dropCaches();
    addSearches();
    addLoweredSearches();
    addPromised();
    chooseDefault(module);
  }

private:
  Device *find(llvm::StringRef name) {
    auto found = indices.find(name);
    return found == indices.end() ? nullptr : &report.devices[found->second];
  }

  void add(Device device) {
    if (indices.try_emplace(device.name, report.devices.size()).second)
      report.devices.push_back(std::move(device));
  }

  void addRequested(OpId module) {
    std::optional<ir::Lexer> list = ir::OpText(document, module).attribute("hal.device.targets");
    if (!list)
      return;
    ir::Term entries = ir::readTerm(document, *list);
    requestedByName = entries.text == "{";
    // A parsed dictionary is sorted, however it was written.
    if (requestedByName)
      llvm::sort(entries.items, [](const ir::Term &a, const ir::Term &b) { return a.key < b.key; });
    for (auto [index, entry] : llvm::enumerate(entries.items))
      add({requestedByName ? entry.key.str() : numberedName(std::to_string(index)),
           DeviceState::Requested, document.lineAt(list->offset()), readTargets(entry)});
  }

  /// The type is not printed where the initial value implies it.
  void addGlobal(OpId op) {
    ir::OpText text(document, op);
    Device device{document.ops[op].symbol.str(), DeviceState::Declared, document.ops[op].firstLine};
    for (const std::optional<ir::Lexer> &value :
         {text.after("="), text.attribute("initial_value"), text.attribute("hal.device.wanted")})
      if (device.targets.empty() && value && value->peek().kind == ir::TokenKind::Attribute)
        device.targets = readTargets(ir::readTerm(document, *value));
    std::optional<ir::Lexer> typeStart = text.after(":");
    if (!typeStart)
      typeStart = text.attribute("type");
    ir::Term type = typeStart ? ir::readTerm(document, *typeStart) : ir::Term{};
    llvm::StringRef name =
        type.text == "!vm.ref" && !type.items.empty() ? type.items[0].text : type.text;
    if (text.mentions("hal.device.wanted") || type.text == "!vm.ref")
      device.state = DeviceState::Initialized;
    globalLines[device.name] = device.line;
    if (!device.targets.empty() || name == "!hal.device")
      add(std::move(device));
  }

  void addInitializers() {
    if (report.devices.empty())
      return;
    for (OpId op = 0; op < document.ops.size(); ++op)
      if (accessOf(document, op) == Access::Store)
        if (Device *device = find(ir::symbolName(ir::OpText(document, op).firstSymbol())))
          device->state = DeviceState::Initialized;
  }

  /// Once IREE has turned a device into a search, only the message for its absence describes it.
  void addTargetsFromMessages() {
    constexpr llvm::StringLiteral kStart = "\"HAL device `";
    llvm::StringRef text = document.text();
    if (llvm::none_of(report.devices, [](const Device &device) { return device.targets.empty(); }))
      return;
    for (size_t at = text.find(kStart); at != llvm::StringRef::npos;
         at = text.find(kStart, at + 1)) {
      ir::Lexer lexer(text, at);
      std::string message = ir::decodeString(lexer.spelling(lexer.next()));
      auto [name, rest] = llvm::StringRef(message).substr(kStart.size() - 1).split('`');
      if (Device *device = find(name); device && device->targets.empty())
        device->targets = readTargets(ir::readTerm(document, ir::Lexer(rest.split(':').second)));
    }
  }

  /// A global that code fills with one of the described devices is not a device of its own.
  void dropCaches() {
    if (llvm::all_of(report.devices, [](const Device &device) { return device.targets.empty(); }))
      return;
    indices.clear();
    for (Device &device : std::exchange(report.devices, {}))
      if (!device.targets.empty() || device.state != DeviceState::Initialized)
        add(std::move(device));
  }

  /// Our pipeline tries each target in turn, and then requires the device by its name.
  void addSearches() {
    std::vector<Target> targets;
    for (auto [id, op] : llvm::enumerate(document.ops)) {
      if (!op.name.starts_with("hal.device."))
        continue;
      ir::OpText text(document, id);
      if (op.name == "hal.device.find" || op.name == "hal.device.get")
        targets.push_back(readSearch(document, id));
      if (std::optional<ir::Lexer> rest = text.after(",");
          rest && op.name == "hal.device.require") {
        std::string wanted = ir::decodeString(rest->spelling(rest->nextSignificant()));
        llvm::StringRef name = ir::symbolName(llvm::StringRef(wanted).split(" (").first);
        add({name.str(), DeviceState::Initialized, op.firstLine, std::exchange(targets, {})});
      }
    }
  }

  /// Once the search is lowered to calls, its message is all that tells a device from a pointer.
  void addLoweredSearches() {
    llvm::StringRef text = document.text();
    if (!report.devices.empty() || !text.contains("@hal.device.require("))
      return;
    std::map<uint32_t, Device> byLine;
    for (size_t at = text.find("\"@"); at != llvm::StringRef::npos; at = text.find("\"@", at + 1)) {
      ir::Lexer lexer(text, at);
      std::string message = ir::decodeString(lexer.spelling(lexer.next()));
      auto [name, wanted] = llvm::StringRef(message).split(" (");
      if (auto global = globalLines.find(ir::symbolName(name)); global != globalLines.end())
        byLine[global->second] = {global->first().str(), DeviceState::Initialized, global->second,
                                  readWantedTargets(wanted.rsplit(')').first)};
    }
    for (Device &device : llvm::make_second_range(byLine))
      add(std::move(device));
  }

  void addPromised() {
    for (const ir::Ref &ref : document.refs) {
      llvm::StringRef before = document.text().take_front(ref.text.begin);
      if (ref.kind != ir::RefKind::Symbol ||
          !(before.ends_with("#hal.device.promise<") || before.ends_with("#hal.device.affinity<")))
        continue;
      llvm::StringRef name = ir::symbolName(document.text(ref.text));
      if (auto global = globalLines.find(name); global != globalLines.end())
        add({name.str(), DeviceState::Initialized, global->second});
      else
        add({name.str(), DeviceState::Promised, document.lineAt(ref.text.begin)});
    }
  }

  void setDefault(llvm::StringRef name, llvm::StringRef reason) {
    Device *device = find(name);
    if (device)
      device->isDefault = true;
    report.defaultReason = device ? reason.str() : (reason + ", but there is no @" + name).str();
  }

  void chooseDefault(OpId module) {
    if (report.devices.empty()) {
      report.defaultReason = "the IR names no device at this step";
      return;
    }
    if (module != kNone && chooseByAttribute(ir::OpText(document, module)))
      return;
    const Device &first = report.devices.front();
    if (first.state == DeviceState::Promised)
      report.defaultReason = "no device is declared yet";
    else if (report.devices.size() == 1)
      setDefault(first.name, "it is the only device");
    else if (first.state != DeviceState::Requested)
      report.defaultReason = "the module names no default at this step";
    else
      setDefault(first.name, requestedByName
                                 ? "its name is alphabetically first in hal.device.targets"
                                 : "it is first in hal.device.targets");
  }

  bool chooseByAttribute(const ir::OpText &module) {
    if (std::optional<ir::Lexer> choice = module.attribute("hal.device.default")) {
      ir::Token token = choice->nextSignificant();
      llvm::StringRef value = choice->spelling(token);
      setDefault(token.kind == ir::TokenKind::Number ? numberedName(value)
                                                     : ir::decodeString(value),
                 "the module's hal.device.default names it");
      return true;
    }
    DeviceNames names = readAffinity(document, module.attribute("stream.affinity.default"));
    if (!names.empty())
      setDefault(names.front(), "the module's stream.affinity.default names it");
    return !names.empty();
  }

  const ir::Document &document;
  Report &report;
  llvm::StringMap<size_t> indices;
  /// Of all globals, as one in the LLVM dialect has no type that shows it to be a device.
  llvm::StringMap<uint32_t> globalLines;
  bool requestedByName = false;
};

} // namespace

void findDevices(const ir::Document &document, Report &report) { Finder(document, report).run(); }

} // namespace passlens::devices
