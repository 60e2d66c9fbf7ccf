#include "core/devices/Output.h"

#include "core/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

namespace passlens::devices {
namespace {

using Json = nlohmann::json;
using Table = std::vector<std::vector<std::string>>;

std::string atName(const std::string &name) { return describeEnd(name, /*isHost=*/false); }
std::string atLine(uint32_t line) {
  return line == ir::kNone ? "" : "line " + std::to_string(line + 1);
}

std::string describeEnds(const Transfer &transfer) {
  return describeEnd(transfer.from, transfer.fromHost) + " -> " +
         describeEnd(transfer.to, transfer.toHost);
}

void printTable(llvm::raw_ostream &out, llvm::StringRef title, const Table &rows) {
  if (rows.empty())
    return;
  std::vector<size_t> widths(rows.front().size());
  for (const auto &row : rows)
    for (auto [width, cell] : llvm::zip(widths, row))
      width = std::max(width, cell.size());
  out << '\n' << title << '\n';
  for (const auto &row : rows) {
    std::string line;
    for (auto [width, cell] : llvm::zip(widths, row))
      line += "  " + cell + (&cell == &row.back() ? "" : std::string(width - cell.size(), ' '));
    llvm::replace(line, '\n', ' ');
    out << terminalSafe(llvm::StringRef(line).rtrim()) << '\n';
  }
}

std::string describeReasons(const Placement &placement) {
  std::vector<std::string> parts;
  for (const Reason &reason : placement.reasons) {
    bool elsewhere = reason.line != ir::kNone && reason.line != placement.line;
    parts.push_back(reason.text + (elsewhere ? " (" + atLine(reason.line) + ")" : ""));
  }
  return (placement.reasons.front().inferred ? "inferred: " : "") + llvm::join(parts, "; ");
}

void printRoutes(const Report &report, llvm::StringRef title, llvm::raw_ostream &out) {
  Table rows;
  for (const Route &route : report.routes) {
    const Transfer &first = report.transfers[route.first];
    std::string size = std::to_string(route.bytes) + " bytes";
    if (route.unsized > 0)
      size = route.unsized == route.count ? "size unknown" : std::string("over ").append(size);
    rows.push_back({describeEnds(first),
                    std::to_string(route.count) + (route.count == 1 ? " copy" : " copies"), size,
                    describeWaste(report, route)});
  }
  printTable(out, title, rows);
}

Json lineNumber(uint32_t line) { return line == ir::kNone ? Json() : Json(line + 1); }
Json nameOrNull(llvm::StringRef name) { return name.empty() ? Json() : Json(terminalSafe(name)); }

Json toJson(const Target &target) {
  static constexpr std::array kKinds = {"target", "alias", "ordinal", "fallback"};
  Json executables = Json::array();
  for (const Executable &executable : target.executables)
    executables.push_back(
        {{"backend", nameOrNull(executable.backend)}, {"format", terminalSafe(executable.format)}});
  return {{"kind", kKinds[static_cast<size_t>(target.kind)]},
          {"id", nameOrNull(target.id)},
          {"ordinal", target.ordinal ? Json(*target.ordinal) : Json()},
          {"executables", std::move(executables)}};
}

Json toJson(const Device &device);
Json toJson(const Boundary &boundary);
Json toJson(const Placement &placement);
Json toJson(const Transfer &transfer);

template <typename Item>
Json arrayOf(const std::vector<Item> &items) {
  Json array = Json::array();
  for (const Item &item : items)
    array.push_back(toJson(item));
  return array;
}

Json toJson(const Device &device) {
  return {{"name", terminalSafe(device.name)},
          {"default", device.isDefault},
          {"state", describe(device.state).str()},
          {"line", lineNumber(device.line)},
          {"targets", arrayOf(device.targets)}};
}

Json toJson(const Boundary &boundary) {
  return {{"line", lineNumber(boundary.line)},
          {"function", terminalSafe(boundary.function)},
          {"kind", boundary.isResult ? "result" : "argument"},
          {"index", boundary.index},
          {"device", terminalSafe(boundary.device)}};
}

Json toJson(const Placement &placement) {
  Json texts = Json::array();
  Json lines = Json::array();
  for (const Reason &reason : placement.reasons) {
    texts.push_back(terminalSafe(reason.text));
    lines.push_back(lineNumber(reason.line));
  }
  Json derived = Json::array();
  for (const std::string &device : placement.derived)
    derived.push_back(terminalSafe(device));
  return {{"line", lineNumber(placement.line)},
          {"op", terminalSafe(placement.op)},
          {"symbol", nameOrNull(placement.symbol)},
          {"function", nameOrNull(placement.function)},
          {"device", nameOrNull(placement.device)},
          {"inferred", placement.inferred},
          {"derived", std::move(derived)},
          {"reasonInferred", placement.reasons.front().inferred},
          {"reason", std::move(texts)},
          {"reasonLines", std::move(lines)}};
}

Json toJson(const Transfer &transfer) {
  return {{"line", lineNumber(transfer.line)},
          {"op", terminalSafe(transfer.op)},
          {"from", nameOrNull(transfer.from)},
          {"to", nameOrNull(transfer.to)},
          {"bytes", transfer.bytes ? Json(*transfer.bytes) : Json()},
          {"fromHost", transfer.fromHost},
          {"toHost", transfer.toHost},
          {"sameDevice", transfer.waste == Waste::SameDevice},
          {"roundTripFrom", lineNumber(transfer.outboundLine)}};
}

} // namespace

void print(const Report &report, llvm::raw_ostream &out) {
  auto chosen =
      llvm::find_if(report.devices, [](const Device &device) { return device.isDefault; });
  out << terminalSafe((chosen == report.devices.end() ? "No default device"
                                                      : "The default device is @" + chosen->name) +
                      ": " + report.defaultReason)
      << ".\n";
  Table rows;
  for (const Device &device : report.devices)
    rows.push_back({atName(device.name), describe(device.state).str(), describe(device.targets)});
  printTable(out, "Devices", std::exchange(rows, {}));
  for (const Boundary &boundary : report.boundaries)
    rows.push_back({atName(boundary.function), describe(boundary), atName(boundary.device)});
  printTable(out, "Arguments and results", std::exchange(rows, {}));
  for (const Placement &placement : report.placements)
    rows.push_back({atLine(placement.line), describe(placement), atName(placement.device),
                    describeReasons(placement)});
  printTable(out, "Placements", std::exchange(rows, {}));
  for (const Transfer &transfer : report.transfers)
    rows.push_back({atLine(transfer.line), describeEnds(transfer),
                    transfer.bytes ? std::to_string(*transfer.bytes) + " bytes" : "size unknown",
                    describeWaste(transfer)});
  printTable(out, "Transfers", rows);
  printRoutes(report, "Between devices", out);
  if (const Placement *first = findUnplaced(report))
    out << "\nThe first op without a device is on " << atLine(first->line) << ".\n";
}

nlohmann::json toJson(const Report &report) {
  return {{"devices", arrayOf(report.devices)},
          {"defaultReason", terminalSafe(report.defaultReason)},
          {"boundaries", arrayOf(report.boundaries)},
          {"placements", arrayOf(report.placements)},
          {"transfers", arrayOf(report.transfers)}};
}

void print(llvm::ArrayRef<Link> chain, llvm::raw_ostream &out) {
  Table rows;
  for (const Link &link : chain)
    rows.push_back({atLine(link.line), link.placement ? describe(*link.placement) : "",
                    link.placement ? atName(link.placement->device) : "",
                    (link.reason->inferred ? "inferred: " : "") + link.reason->text});
  printTable(out, "Why is this here?", rows);
}

nlohmann::json toJson(llvm::ArrayRef<Link> chain) {
  Json links = Json::array();
  for (const Link &link : chain)
    links.push_back({{"line", lineNumber(link.line)},
                     {"op", link.placement ? nameOrNull(link.placement->op) : Json()},
                     {"device", link.placement ? nameOrNull(link.placement->device) : Json()},
                     {"reason", terminalSafe(link.reason->text)},
                     {"inferred", link.reason->inferred}});
  return links;
}

void print(const Outcome &outcome, llvm::raw_ostream &out) {
  out << terminalSafe(outcome.method) << ".\n";
  if (outcome.moves.empty())
    out << "\nNo op moves.\n";
  Table rows;
  for (const Move &move : outcome.moves)
    rows.push_back({atLine(move.line), move.op,
                    describeSide(move.from) + " -> " + describeSide(move.to), move.reason});
  printTable(out, "Moved, by the lines of step " + std::to_string(outcome.step), rows);
  printRoutes(outcome.before, "Transfers before", out);
  printRoutes(outcome.after, "Transfers after", out);
  if (outcome.before.routes.empty() != outcome.after.routes.empty())
    out << (outcome.after.routes.empty() ? "\nNo transfer is left.\n"
                                         : "\nThere was none before.\n");
}

nlohmann::json toJson(const Outcome &outcome) {
  Json moves = Json::array();
  for (const Move &move : outcome.moves)
    moves.push_back({{"line", lineNumber(move.line)},
                     {"op", terminalSafe(move.op)},
                     {"from", nameOrNull(move.from.value_or(""))},
                     {"to", nameOrNull(move.to.value_or(""))},
                     {"reason", terminalSafe(move.reason)}});
  return {{"inferred", outcome.inferred},
          {"step", outcome.step},
          {"moved", std::move(moves)},
          {"before", toJson(outcome.before)},
          {"after", toJson(outcome.after)}};
}

} // namespace passlens::devices
