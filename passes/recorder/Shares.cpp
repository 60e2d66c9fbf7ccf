#include "passes/recorder/Shares.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Threading.h"

using namespace mlir;

namespace passlens::recorder {
namespace {

/// Few enough that the printer's tables stay in the cache, and enough to be worth a thread.
constexpr size_t opsOfShare = 1000;

std::vector<Share> divide(const OpList &list, ArrayRef<size_t> wanted, ArrayRef<AliasUse> uses) {
  std::vector<Share> shares;
  for (AliasUse use : {AliasUse::None, AliasUse::Repeats}) {
    size_t earlier = shares.size();
    for (size_t part : wanted) {
      if (uses[part] != use)
        continue;
      if (shares.size() == earlier || shares.back().opCount >= opsOfShare)
        shares.push_back({.hasAliases = use == AliasUse::Repeats});
      shares.back().parts.push_back(part);
      shares.back().opCount += list.part(part).size();
    }
  }
  if (shares.size() == 1 && shares.front().hasAliases)
    return {};
  // So that the threads end together.
  std::ranges::sort(shares, std::greater(), &Share::opCount);
  return shares;
}

} // namespace

std::vector<Share> printShares(const OpList &list, ArrayRef<size_t> wanted, AliasSurvey &survey,
                               function_ref<void(size_t)> prepare) {
  size_t opCount = 0;
  for (size_t part : wanted)
    opCount += list.part(part).size();
  // The survey looks at every op, which takes about a fiftieth as long as printing it.
  if (opCount < opsOfShare || opCount * 16 < list.all().size())
    return {};
  std::vector<Share> shares = divide(list, wanted, survey.survey(list));

  Operation *module = list.all().front().op;
  MLIRContext *context = module->getContext();
  std::vector<OwningOpRef<ModuleOp>> holders;
  BodyOrder order(module);
  for (const Share &share : shares) {
    ModuleOp holder = *holders.emplace_back(ModuleOp::create(UnknownLoc::get(context)));
    for (size_t part : share.parts) {
      prepare(part);
      list.part(part).front().op->moveBefore(holder.getBody(), holder.getBody()->end());
    }
    // MLIR looks for aliases only in an op that has no parent.
    if (!share.hasAliases)
      module->getRegion(0).front().push_back(holder);
  }
  context->enableMultithreading(shares.size() > 1);
  parallelFor(context, 0, shares.size(), [&](size_t index) {
    shares[index].printout.emplace(*holders[index], shares[index].opCount);
  });
  context->disableMultithreading();
  return shares;
}

} // namespace passlens::recorder
