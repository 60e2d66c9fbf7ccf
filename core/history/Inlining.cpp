#include "core/history/Inlining.h"

#include "core/diff/Sequence.h"
#include "core/ir/Fingerprint.h"
#include "core/ir/OpText.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace passlens::history {
namespace {

using ir::kNone;

bool isFunction(const Unit &unit) {
  return unit.kind == UnitKind::Op && ir::lastComponent(unit.opName) == "func";
}

bool isCall(const ir::Op &op) { return ir::lastComponent(op.name).contains("call"); }

llvm::StringRef calleeOf(const ir::Document &document, ir::OpId op) {
  return ir::symbolName(ir::OpText(document, op).firstSymbol());
}

struct Original {
  const ir::Op *op;
  uint32_t line;
};

/// The functions of a snapshot, each read when it is first asked for.
class Functions {
public:
  explicit Functions(const Snapshot &snapshot) : snapshot(snapshot) {
    for (auto [index, unit] : llvm::enumerate(snapshot.units()))
      if (isFunction(*unit))
        byName[unit->symbol].line = snapshot.linesBefore(index);
  }

  /// Lists the ops of a function, with those of each callee after its call, as all may have been
  /// inlined at once. No callee is entered once there are `most`.
  llvm::Error listBody(llvm::StringRef name, size_t most, std::vector<Original> &ops,
                       int depth = 0) {
    constexpr int kDeepest = 8;
    auto found = byName.find(name);
    if (found == byName.end() || depth > kDeepest || ops.size() >= most)
      return llvm::Error::success();
    auto &[line, excerpt] = found->second;
    if (!excerpt)
      if (llvm::Error error = Excerpt::around(snapshot, line).moveInto(excerpt))
        return error;
    const ir::Document &document = excerpt->document();
    ir::OpId root = excerpt->opAt(line);
    for (ir::OpId op = root + 1; root != kNone && op < document.ops[root].subtreeEnd; ++op) {
      ops.push_back({&document.ops[op], excerpt->lineOf(op)});
      if (isCall(document.ops[op]))
        if (llvm::Error error = listBody(calleeOf(document, op), most, ops, depth + 1))
          return error;
    }
    return llvm::Error::success();
  }

private:
  struct Function {
    uint32_t line = 0;
    std::optional<Excerpt> excerpt;
  };

  const Snapshot &snapshot;
  llvm::StringMap<Function> byName;
};

/// Pairs ops by their text and order, and what is left by a name that only they have.
std::vector<diff::Pair> pairCopies(llvm::ArrayRef<Original> originals,
                                   llvm::ArrayRef<const ir::Op *> copies) {
  std::vector<uint64_t> texts, names, copiedTexts, copiedNames;
  for (Original original : originals) {
    texts.push_back(original.op->fingerprint);
    names.push_back(ir::hashText(original.op->name));
  }
  for (const ir::Op *op : copies) {
    copiedTexts.push_back(op->fingerprint);
    copiedNames.push_back(ir::hashText(op->name));
  }
  std::vector<diff::Pair> pairs = diff::commonSubsequence(texts, copiedTexts);
  for (diff::Pair pair : pairs)
    names[pair.before] = copiedNames[pair.after] = 0;
  llvm::append_range(pairs, diff::uniquePairs(names, copiedNames));
  return pairs;
}

/// How often the functions that the step touched name one of `symbols`.
llvm::Expected<size_t> countMentions(const Snapshot &snapshot,
                                     llvm::function_ref<bool(uint32_t line)> isTouched,
                                     const llvm::StringSet<> &symbols) {
  size_t count = 0;
  for (auto [index, unit] : llvm::enumerate(snapshot.units())) {
    if (!isFunction(*unit) || !isTouched(snapshot.linesBefore(index)))
      continue;
    auto text = snapshot.text(*unit, Literals::Folded);
    if (!text)
      return text.takeError();
    for (size_t at = text->find('@'); at != std::string::npos; at = text->find('@', at + 1)) {
      ir::Lexer lexer(*text, at);
      count += symbols.count(ir::symbolName(lexer.spelling(lexer.next())));
    }
  }
  return count;
}

} // namespace

llvm::Error traceCopiesToCallees(const Snapshot &before, const Excerpt &given,
                                 const Excerpt &result, std::vector<Link> &links) {
  llvm::MapVector<ir::OpId, std::vector<size_t>> linksByCall;
  for (auto [index, link] : llvm::enumerate(links))
    if (ir::OpId op = link.relation == Relation::MadeFrom ? given.opAt(link.before) : kNone;
        op != kNone && isCall(given.document().ops[op]) && result.opAt(link.after) != kNone)
      linksByCall[op].push_back(index);
  if (linksByCall.empty())
    return llvm::Error::success();

  llvm::DenseSet<uint32_t> kept;
  for (const Link &link : links)
    if (link.relation == Relation::Same)
      kept.insert(link.before);
  Functions functions(before);
  for (const auto &[call, made] : linksByCall) {
    llvm::StringRef callee = calleeOf(given.document(), call);
    std::vector<const ir::Op *> copies;
    bool wasOnlyLowered = false;
    for (size_t index : made) {
      ir::OpId op = result.opAt(links[index].after);
      copies.push_back(&result.document().ops[op]);
      wasOnlyLowered |= calleeOf(result.document(), op) == callee;
    }
    if (wasOnlyLowered || kept.contains(given.lineOf(call)))
      continue;
    std::vector<Original> originals;
    if (llvm::Error error = functions.listBody(callee, 4 * copies.size(), originals))
      return error;
    for (diff::Pair pair : pairCopies(originals, copies)) {
      Link &link = links[made[pair.after]];
      Link fromCall{link.before, link.after, Relation::MergedFrom};
      link.before = originals[pair.before].line;
      links.push_back(fromCall);
    }
  }
  return llvm::Error::success();
}

llvm::Expected<bool> mayHaveInlined(const Snapshot &before, const Snapshot &after,
                                    const UntouchedLines &untouched,
                                    llvm::ArrayRef<uint32_t> lines) {
  llvm::StringSet<> symbols;
  for (uint32_t line : lines)
    if (const Unit &unit = *before.units()[before.unitAt(line)]; isFunction(unit))
      symbols.insert(unit.symbol);
  if (symbols.empty())
    return false;
  auto earlier = countMentions(
      before, [&](uint32_t line) { return untouched.forward(line) == kNone; }, symbols);
  if (!earlier)
    return earlier.takeError();
  if (*earlier == 0)
    return false;
  auto later = countMentions(
      after, [&](uint32_t line) { return untouched.backward(line) == kNone; }, symbols);
  if (!later)
    return later.takeError();
  return *later < *earlier;
}

} // namespace passlens::history
