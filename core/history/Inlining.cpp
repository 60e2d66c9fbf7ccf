#include "core/history/Inlining.h"

#include "core/diff/Sequence.h"
#include "core/ir/Fingerprint.h"
#include "core/ir/OpText.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <map>

namespace passlens::history {
namespace {

using ir::kNone;

bool isFunction(const Unit &unit) {
  return unit.kind == UnitKind::Op && ir::lastComponent(unit.opName) == "func";
}

/// Pairs ops by their text and order, and what is left by a name that only they have.
std::vector<diff::Pair> pairCopies(llvm::ArrayRef<ir::Op> originals,
                                   llvm::ArrayRef<const ir::Op *> copies) {
  std::vector<uint64_t> texts, names, copiedTexts, copiedNames;
  for (const ir::Op &op : originals) {
    texts.push_back(op.fingerprint);
    names.push_back(ir::hashText(op.name));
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
        op != kNone && ir::lastComponent(given.document().ops[op].name).contains("call"))
      linksByCall[op].push_back(index);
  if (linksByCall.empty())
    return llvm::Error::success();
  llvm::StringMap<uint32_t> functions;
  for (auto [index, unit] : llvm::enumerate(before.units()))
    if (isFunction(*unit))
      functions[unit->symbol] = before.linesBefore(index);

  std::map<uint32_t, Excerpt> callees;
  for (auto &[call, made] : linksByCall) {
    auto function =
        functions.find(ir::symbolName(ir::OpText(given.document(), call).firstSymbol()));
    if (function == functions.end())
      continue;
    auto [callee, isNew] = callees.try_emplace(function->second);
    if (isNew)
      if (llvm::Error error = Excerpt::around(before, function->second).moveInto(callee->second))
        return error;
    ir::OpId root = callee->second.opAt(function->second);
    llvm::erase_if(made, [&](size_t index) { return result.opAt(links[index].after) == kNone; });
    std::vector<const ir::Op *> copies;
    for (size_t index : made)
      copies.push_back(&result.document().ops[result.opAt(links[index].after)]);
    // A call that is still there was only lowered.
    if (root == kNone || llvm::any_of(copies, [&](const ir::Op *op) {
          ir::OpText text(result.document(), op - result.document().ops.data());
          return ir::symbolName(text.firstSymbol()) == function->first();
        }))
      continue;
    llvm::ArrayRef<ir::Op> ops = callee->second.document().ops;
    for (diff::Pair pair :
         pairCopies(ops.slice(root + 1, ops[root].subtreeEnd - root - 1), copies)) {
      Link &link = links[made[pair.after]];
      Link fromCall{link.before, link.after, Relation::MergedFrom};
      link.before = callee->second.lineOf(root + 1 + pair.before);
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
