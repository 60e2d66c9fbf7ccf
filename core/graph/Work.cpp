#include "core/graph/Work.h"

#include "core/devices/ValueFlow.h"
#include "core/ir/OpText.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::graph {
namespace {

using ir::kNone;
using ir::OpId;

bool ownTextMentionsData(const ir::Document &document, OpId op) {
  return llvm::any_of(document.ownText(op),
                      [&](ir::Span piece) { return mentionsData(document.text(piece)); });
}

/// Ops that give the same data another type, owner or time.
bool relabels(llvm::StringRef verb) {
  return llvm::is_contained({"import",
                             "export",
                             "reshape",
                             "expand_shape",
                             "collapse_shape",
                             "cast",
                             "bitcast",
                             "subview",
                             "subspan",
                             "view",
                             "reinterpret_cast",
                             "await",
                             "barrier",
                             "alias",
                             "to_tensor",
                             "to_buffer",
                             "constant",
                             "empty",
                             "buffer",
                             "create",
                             "assert",
                             "flush",
                             "invalidate",
                             "discard",
                             "retain",
                             "release",
                             "dealloc",
                             "dealloca",
                             "map",
                             "make_writable"},
                            verb);
}

bool isWork(const ir::Document &document, const ir::SymbolTable &symbols, OpId id) {
  const ir::Op &op = document.ops[id];
  llvm::StringRef verb = verbOf(document, id);
  if (verb == "call") {
    OpId callee = symbols.lookUp(ir::OpText(document, id).firstSymbol(), id);
    return callee != kNone && ownTextMentionsData(document, id);
  }
  if (verb == "dispatch" || verb == "transfer" || copies(verb) || op.name.starts_with("linalg.") ||
      op.name == "gpu.launch" || op.name == "gpu.launch_func")
    return verb != "yield" && verb != "index";
  if (op.name.starts_with("hal."))
    return verb.starts_with("fill") || verb.starts_with("update") ||
           op.name.contains("queue.execute") || op.name.contains(".dispatch");
  bool groups = op.name.starts_with("stream.") && op.firstRegion != kNone;
  return !groups && !devices::onlyForwards(document, id) && !relabels(verb) && !allocates(verb) &&
         !isQuery(verb) && !op.name.starts_with("stream.timepoint") &&
         ownTextMentionsData(document, id);
}

} // namespace

bool mentionsData(llvm::StringRef text) {
  return llvm::any_of(std::array{"tensor<", "memref<", "!stream.resource", "!hal.buffer"},
                      [&](const char *type) { return text.contains(type); });
}

llvm::StringRef verbOf(const ir::Document &document, OpId op) {
  llvm::StringRef verb = ir::lastComponent(document.ops[op].name);
  llvm::StringRef callee = verb == "call" ? ir::OpText(document, op).firstSymbol() : "";
  if (!callee.starts_with("@hal."))
    return verb;
  // Wrappers of one op are numbered.
  return callee.contains(".dispatch") ? "dispatch" : ir::lastComponent(callee.rtrim("0123456789_"));
}

bool allocates(llvm::StringRef verb) { return verb.starts_with("alloc") && verb != "allocator"; }

bool copies(llvm::StringRef verb) { return verb == "copy" || verb == "copy_buffer"; }

bool isQuery(llvm::StringRef verb) {
  return llvm::is_contained({"dim", "rank", "size", "sizeof", "length"}, verb);
}

std::vector<OpId> findWork(const ir::Document &document, const ir::SymbolTable &symbols,
                           OpId function) {
  std::vector<OpId> work;
  for (OpId id = function + 1; id < document.ops[function].subtreeEnd;) {
    bool works = isWork(document, symbols, id);
    if (works)
      work.push_back(id);
    id = works ? document.ops[id].subtreeEnd : id + 1;
  }
  return work;
}

bool isExecutable(const ir::Op &op) {
  return !op.symbol.empty() &&
         (op.name.ends_with(".executable") || op.name == "hal.executable.source" ||
          op.name == "gpu.module" || op.name == "gpu.binary");
}

OpId executableAround(const ir::Document &document, OpId op) {
  while (op != kNone && !isExecutable(document.ops[op]))
    op = document.ops[op].parent;
  return op;
}

} // namespace passlens::graph
