#include "core/graph/Structure.h"

#include "core/graph/Conditions.h"
#include "core/graph/ControlFlow.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace passlens::graph {
namespace {

using ir::kNone;

Construct constructByName(const ir::Document &document, ir::OpId op) {
  llvm::StringRef verb = ir::lastComponent(document.ops[op].name);
  size_t regionCount = llvm::range_size(document.regionsOf(op));
  if (regionCount <= 2 && (verb == "if" || verb == "ifdef" || verb == "cond_if" || verb == "when"))
    return Construct::If;
  if (regionCount == 2 && (verb == "while" || verb == "while_loop"))
    return Construct::While;
  if (verb.ends_with("switch") || verb == "case")
    return Construct::Switch;
  bool loops = llvm::is_contained(
      {"for", "forall", "foreach", "parallel", "loop", "do_loop", "iterate_while", "loop_nest"},
      verb);
  // SPIR-V's loop only groups blocks that have their own back edge.
  return loops && regionCount == 1 && document.ops[op].name != "spirv.mlir.loop" ? Construct::Loop
                                                                                 : Construct::None;
}

/// How many blocks each op adds to the graph of its function, summed over all ops before it.
std::vector<uint32_t> countBlocks(const ir::Document &document) {
  std::vector<Construct> constructs = findConstructs(document);
  std::vector<uint32_t> sums(document.ops.size() + 1);
  for (const ir::Block &block : document.blocks)
    if (ir::OpId op = document.regions[block.region].op;
        constructs[op] != Construct::None || isFunction(document, op))
      ++sums[op + 1];
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  return sums;
}

} // namespace

std::vector<Construct> findConstructs(const ir::Document &document) {
  std::vector<Construct> constructs(document.ops.size(), Construct::None);
  for (const ir::Block &block : document.blocks)
    if (block.next != kNone)
      constructs[document.regions[block.region].op] = Construct::Scope;
  for (ir::OpId op = document.ops.size(); op-- > 0;) {
    if (document.ops[op].firstRegion == kNone)
      continue;
    if (Construct named = constructByName(document, op); named != Construct::None)
      constructs[op] = named;
    if (constructs[op] != Construct::None && document.ops[op].parent != kNone)
      constructs[document.ops[op].parent] = Construct::Scope;
  }
  return constructs;
}

bool isFunction(const ir::Document &document, ir::OpId id) {
  const ir::Op &op = document.ops[id];
  if (op.firstRegion == kNone)
    return false;
  llvm::StringRef verb = ir::lastComponent(op.name);
  if (verb.ends_with_insensitive("func") || verb == "initializer")
    return true;
  if (op.symbol.empty())
    return false;
  // Any other symbol is one if it has arguments, as a hardware module has.
  return llvm::any_of(document.refsOf(id), [&](ir::RefId ref) {
    return document.refs[ref].kind == ir::RefKind::ValueDefinition;
  });
}

std::vector<Drawable> drawableSymbols(const ir::Document &document) {
  std::vector<uint32_t> blockSums = countBlocks(document);
  std::vector<ir::OpId> deviceTests;
  for (ir::OpId op = 0; op < document.ops.size(); ++op)
    if (testsDevice(document, op))
      deviceTests.push_back(op);

  ir::SymbolTable symbols(document);
  std::vector<Drawable> drawables;
  for (const ir::OutlineEntry &entry : symbols.outline()) {
    if (!isFunction(document, entry.op))
      continue;
    ir::OpId end = document.ops[entry.op].subtreeEnd;
    auto test = llvm::lower_bound(deviceTests, entry.op);
    drawables.push_back({entry.op, symbols.pathOf(entry),
                         std::max(blockSums[end] - blockSums[entry.op], 1U),
                         test != deviceTests.end() && *test < end});
  }
  auto rank = [&](const Drawable &drawable) {
    bool named = !document.ops[drawable.op].symbol.empty();
    return std::tuple(!(drawable.hasDeviceSwitch && named && drawable.blockCount > 1),
                      drawable.blockCount == 1,
                      !named || document.ops[drawable.op].symbol.starts_with("__"), drawable.op);
  };
  llvm::sort(drawables, [&](const Drawable &a, const Drawable &b) { return rank(a) < rank(b); });
  return drawables;
}

llvm::Expected<ir::OpId> findRegionOwner(const ir::Document &document, uint32_t line) {
  ir::OpId op = line < document.lineCount() ? document.opAtLine(line) : kNone;
  while (op != kNone && document.ops[op].firstRegion == kNone)
    op = document.ops[op].parent;
  if (op == kNone)
    return llvm::createStringError("line %u is in no region at this step", line + 1);
  return op;
}

llvm::Expected<ir::OpId> findDrawable(const ir::Document &document, llvm::StringRef path) {
  if (path.empty()) {
    std::vector<Drawable> drawables = drawableSymbols(document);
    if (drawables.empty())
      return llvm::createStringError("there is no function with a body at this step");
    return drawables.front().op;
  }
  llvm::Expected<std::vector<ir::OpId>> found = ir::SymbolTable(document).require(path);
  if (!found)
    return found.takeError();
  auto endsInFunc = [&](ir::OpId op) {
    return isFunction(document, op) && document.ops[op].name.ends_with("func");
  };
  // An export comes before the function of the same name, and an executable stands for its kernel.
  if (auto function = llvm::find_if(*found, endsInFunc); function != found->end())
    return *function;
  for (ir::OpId op = found->front(); op < document.ops[found->front()].subtreeEnd; ++op)
    if (endsInFunc(op))
      return op;
  return found->front();
}

} // namespace passlens::graph
