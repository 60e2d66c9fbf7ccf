#include "core/graph/Calls.h"

#include "core/devices/ValueFlow.h"
#include "core/graph/Structure.h"
#include "core/graph/Text.h"
#include "core/graph/Work.h"
#include "core/ir/OpText.h"
#include "core/ir/Syntax.h"
#include "core/support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace passlens::graph {
namespace {

using ir::kNone;
using ir::OpId;

constexpr uint32_t kMaxColumns = 64;
constexpr size_t kMaxExports = 8;

bool isVariant(const ir::Op &op) {
  return op.name == "hal.executable.variant" || op.name == "hal.executable.binary";
}

class Builder {
public:
  explicit Builder(const ir::Document &document) : document(document), symbols(document) {}

  Graph run(OpId root) {
    findRecorders();
    if (root != kNone)
      nodeOf(root);
    graph.name = root == kNone ? "calls" : graph.nodes.front().id.substr(1);
    for (const ir::OutlineEntry &entry : symbols.outline())
      if (root == kNone && isWorthShowing(entry.op))
        nodeOf(entry.op);
    for (uint32_t node = 0; node < ops.size(); ++node) {
      if (graph.nodes[node].kind == NodeKind::Function)
        addCalls(node);
      else
        addContents(node);
    }
    return std::move(graph);
  }

private:
  /// IREE records commands once, in an initializer, and keeps them in a global.
  void findRecorders() {
    for (auto [id, op] : llvm::enumerate(document.ops)) {
      if (devices::accessOf(document, id) != devices::Access::Store ||
          !document.text(op.text).contains("!hal.command_buffer"))
        continue;
      OpId global = symbols.lookUp(ir::OpText(document, id).firstSymbol(), id);
      if (const ir::OutlineEntry *around = symbols.entryAround(id); around && global != kNone)
        recorders[global] = around->op;
    }
  }

  /// IREE has many initializers that call nothing.
  bool isWorthShowing(OpId id) const {
    const ir::Op &op = document.ops[id];
    if (isExecutable(op))
      return true;
    return isFunction(document, id) && executableAround(document, id) == kNone &&
           (!op.symbol.empty() || !calleesOf(id).empty());
  }

  uint32_t nodeOf(OpId id) {
    auto [known, isNew] = nodes.try_emplace(id, ops.size());
    if (!isNew)
      return known->second;
    const ir::Op &op = document.ops[id];
    const ir::OutlineEntry *entry = symbols.entryAround(id);
    std::string name = entry && entry->op == id ? entry->name : op.name.str();
    std::string key = "@" + terminalSafe(entry && entry->op == id ? symbols.pathOf(*entry) : name);
    // Initializers have no name, and IR that does not verify may use one twice.
    if (size_t count = ++namesakes[key]; count > 1)
      key += "#" + std::to_string(count);
    ops.push_back(id);
    graph.nodes.push_back({.id = std::move(key),
                           .title = printable((op.symbol.empty() ? "" : "@") + name, kMaxColumns),
                           .kind = isExecutable(op) ? NodeKind::Executable
                                   : isVariant(op)  ? NodeKind::Variant
                                                    : NodeKind::Function,
                           .line = op.firstLine,
                           .sourceLines = {op.firstLine}});
    return ops.size() - 1;
  }

  /// The function or executable that a reference leads to, or kNone.
  OpId targetOf(llvm::StringRef reference, OpId user) const {
    // Once an executable is serialized, only the first part of a reference is still there.
    OpId outer = symbols.lookUp(reference.split("::@").first, user);
    if (outer == kNone || isExecutable(document.ops[outer]))
      return outer;
    if (devices::accessOf(document, user) == devices::Access::Load && recorders.contains(outer))
      return recorders.lookup(outer);
    OpId target = symbols.lookUp(reference, user);
    return target != kNone &&
                   (document.ops[target].name.ends_with("func") || isFunction(document, target)) &&
                   !document.ops[target].symbol.empty()
               ? target
               : kNone;
  }

  struct Calls {
    size_t count = 0;
    llvm::SmallSetVector<llvm::StringRef, 2> variants;
  };

  llvm::MapVector<OpId, Calls> calleesOf(OpId function) const {
    llvm::MapVector<OpId, Calls> callees;
    for (OpId op = function + 1; op < document.ops[function].subtreeEnd; ++op) {
      llvm::SmallVector<OpId, 2> counted;
      for (ir::RefId ref : document.refsOf(op)) {
        llvm::StringRef reference = document.text(document.refs[ref].text);
        OpId target =
            document.refs[ref].kind == ir::RefKind::Symbol ? targetOf(reference, op) : kNone;
        if (target == kNone)
          continue;
        if (!llvm::is_contained(counted, target))
          ++callees[counted.emplace_back(target)].count;
        if (reference.count("::@") == 2)
          callees[target].variants.insert(reference.split("::").second.split("::").first);
      }
    }
    return callees;
  }

  void addCalls(uint32_t node) {
    const ir::Op &function = document.ops[ops[node]];
    for (uint32_t line = function.firstLine; line < function.lastLine; ++line)
      graph.nodes[node].sourceLines.push_back(line + 1);
    for (const auto &[callee, calls] : calleesOf(ops[node])) {
      std::string label = llvm::join(calls.variants, ", ");
      if (calls.count > std::max<size_t>(calls.variants.size(), 1))
        label += (label.empty() ? "×" : " ×") + std::to_string(calls.count);
      graph.edges.push_back({node, nodeOf(callee), printable(label, kMaxColumns)});
    }
  }

  /// Such as `llvm-cpu, embedded-elf-x86_64`.
  std::string describeTarget(OpId variant) const {
    ir::OpText text(document, variant);
    if (std::optional<ir::Lexer> format = text.attribute("format"))
      return ir::decodeString(ir::readTerm(document, *format).text);
    std::optional<ir::Lexer> target = text.clause("target");
    std::vector<std::string> words;
    for (const ir::Term &item :
         target ? ir::readTerm(document, *target).items : std::vector<ir::Term>())
      if (item.text.starts_with("\""))
        words.push_back(ir::decodeString(item.text));
    return llvm::join(words, ", ");
  }

  void addContents(uint32_t node) {
    OpId owner = ops[node];
    std::vector<TextLine> rows;
    if (std::string target = isVariant(document.ops[owner]) ? describeTarget(owner) : "";
        !target.empty())
      rows.push_back({printable(target, kMaxColumns), document.ops[owner].firstLine});
    size_t exports = 0;
    for (OpId id = owner + 1; id < document.ops[owner].subtreeEnd;
         id = document.ops[id].subtreeEnd) {
      const ir::Op &op = document.ops[id];
      if (isVariant(op)) {
        graph.edges.push_back({node, nodeOf(id), "", EdgeKind::Call});
      } else if (op.name.ends_with(".export") || op.name.ends_with("entry_point") ||
                 op.name == "gpu.func") {
        graph.nodes[node].sourceLines.push_back(op.firstLine);
        if (++exports <= kMaxExports)
          rows.push_back({printable("@" + op.symbol.str(), kMaxColumns), op.firstLine});
      }
    }
    if (exports > kMaxExports)
      rows.push_back({"… " + std::to_string(exports - kMaxExports) + " more exports"});
    graph.nodes[node].lines = std::move(rows);
  }

  const ir::Document &document;
  ir::SymbolTable symbols;
  Graph graph;
  /// By node, and the reverse.
  std::vector<OpId> ops;
  llvm::DenseMap<OpId, uint32_t> nodes;
  llvm::StringMap<size_t> namesakes;
  /// By global.
  llvm::DenseMap<OpId, OpId> recorders;
};

} // namespace

Graph callGraph(const ir::Document &document, OpId root) { return Builder(document).run(root); }

} // namespace passlens::graph
