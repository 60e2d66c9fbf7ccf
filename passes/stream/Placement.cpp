#include "passes/stream/Placement.h"

#include "passes/stream/Passes.h"

#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace mlir;

namespace passlens::stream {
namespace {

using Site = Placement::Site;

bool isTensor(Value value) { return isa<RankedTensorType>(value.getType()); }

std::string describe(Operation *op) {
  if (auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
    return "@" + name.str();
  return op->getName().getStringRef().str();
}

/// The operand that `op` overwrites, if any.
OpOperand *updatedOperand(Operation *op) {
  if (auto update = dyn_cast<flow::TensorUpdateOp>(op))
    return &update.getTargetMutable();
  if (auto dispatch = dyn_cast<flow::DispatchOp>(op))
    for (int64_t tied : dispatch.getTiedOperands().value_or(ArrayRef<int64_t>()))
      if (tied != util::kUntied)
        return &dispatch.getArgumentsMutable()[tied];
  return nullptr;
}

std::string followingReason(OpOperand &input) {
  Operation *reader = input.getOwner();
  if (isa<util::GlobalStoreOp>(reader))
    return "a value stored in it is there";
  if (isa<bufferization::ToBufferOp>(reader) || &input == updatedOperand(reader))
    return "the tensor that it updates is there";
  return llvm::formatv("its operand {0} is there", input.getOperandNumber());
}

void derive(Site &site, const Site &cause, std::string reason) {
  site.affinity = cause.affinity;
  site.origin = cause.origin;
  site.reason = std::move(reason);
  site.isDerived = true;
}

} // namespace

Placement::Placement(ModuleOp module) : module(module), symbols(module) {
  // Parameters come first, since their values must have a site before anything asks for one.
  for (Operation &op : module.getOps()) {
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      visitFunction(function);
    auto global = dyn_cast<util::GlobalOp>(op);
    if (global && isa<RankedTensorType>(global.getType())) {
      Site &site = parameterSite(global, 0);
      site.op = global;
      fix(site, op.getAttr(hal::kAffinityAttrName), "it has its own stream.affinity",
          "the stream.affinity of " + describe(global));
    }
  }
  for (auto function : module.getOps<FunctionOpInterface>())
    function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) { visit(op); });
  // By index, since a value of an unknown op gets its site only now.
  for (size_t index = 0; index < sites.size(); ++index) // NOLINT(modernize-loop-convert)
    for (OpOperand *input : sites[index].inputs)
      siteOf(input->get()).users.push_back(&sites[index]);
  applyPins();
  solve();
}

Site &Placement::newSite() { return sites.emplace_back(Site{sites.size()}); }

Site &Placement::siteOf(Value value) {
  Site *&site = siteOfValue[value];
  return site ? *site : *(site = &newSite());
}

Site &Placement::parameterSite(Operation *owner, unsigned index) {
  Site *&site = siteOfParameter[{owner, index}];
  return site ? *site : *(site = &newSite());
}

void Placement::fix(Site &site, Attribute affinity, const Twine &reason, const Twine &origin) {
  if (!affinity || site.affinity)
    return;
  site.affinity = affinity;
  site.reason = reason.str();
  site.origin = StringAttr::get(module.getContext(), origin);
}

void Placement::flowsInto(OpOperand &operand, Site &site) { site.inputs.push_back(&operand); }

void Placement::visitFunction(FunctionOpInterface function) {
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    if (!isa<RankedTensorType>(type))
      continue;
    Site &site = parameterSite(function, index);
    Attribute affinity = function.getArgAttr(index, hal::kAffinityAttrName);
    // A public function's arguments are given the default, which the user may never have written.
    bool isDefault = affinity == module->getAttr(hal::kDefaultAffinityAttrName);
    fix(site, affinity, "",
        "argument " + Twine(index) + " of " + describe(function) +
            (isDefault ? ", which is on the default device" : ""));
    if (!function.isExternal())
      siteOfValue[function.getArgument(index)] = &site;
  }
  for (auto [index, type] : llvm::enumerate(function.getResultTypes()))
    if (isa<RankedTensorType>(type))
      fix(parameterSite(function, function.getNumArguments() + index),
          function.getResultAttr(index, hal::kAffinityAttrName), "",
          "result " + Twine(index) + " of " + describe(function));
}

void Placement::visit(Operation *op) {
  auto tensorOperands = llvm::make_filter_range(
      op->getOpOperands(), [](OpOperand &operand) { return isTensor(operand.get()); });
  auto tensorResults = llvm::make_filter_range(op->getResults(), isTensor);
  if (tensorOperands.empty() && tensorResults.empty() && op->getNumRegions() == 0)
    return;

  auto parent = dyn_cast<FunctionOpInterface>(op->getParentOp());
  auto call = dyn_cast<CallOpInterface>(op);
  auto calleeName = call ? dyn_cast<SymbolRefAttr>(call.getCallableForCallee()) : nullptr;
  if (auto callee = calleeName ? symbols.lookup<FunctionOpInterface>(calleeName.getRootReference())
                               : nullptr) {
    for (OpOperand &operand : tensorOperands)
      flowsInto(operand, parameterSite(callee, operand.getOperandNumber()));
    for (OpResult result : tensorResults)
      siteOfValue[result] =
          &parameterSite(callee, callee.getNumArguments() + result.getResultNumber());
  } else if (parent && op->hasTrait<OpTrait::ReturnLike>()) {
    for (OpOperand &operand : tensorOperands)
      flowsInto(operand,
                parameterSite(parent, parent.getNumArguments() + operand.getOperandNumber()));
  } else if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    for (OpOperand &operand : tensorOperands)
      if (auto argument = branch.getSuccessorBlockArgument(operand.getOperandNumber()))
        flowsInto(operand, siteOf(*argument));
  } else if (auto regionBranch = dyn_cast<RegionBranchOpInterface>(op)) {
    visitRegionBranch(regionBranch);
  } else if (auto load = dyn_cast<util::GlobalLoadOp>(op)) {
    siteOfValue[load] = &parameterSite(symbols.lookup(load.getGlobal()), 0);
  } else if (auto store = dyn_cast<util::GlobalStoreOp>(op)) {
    flowsInto(store.getValueMutable(), parameterSite(symbols.lookup(store.getGlobal()), 0));
  } else if (isa<arith::SelectOp, util::OptimizationBarrierOp>(op)) {
    for (OpOperand &operand : tensorOperands)
      flowsInto(operand,
                siteOf(op->getResult(isa<arith::SelectOp>(op) ? 0 : operand.getOperandNumber())));
  } else if (!tensorResults.empty() || isa<flow::DispatchOp>(op)) {
    visitProducer(op);
  }
}

void Placement::visitRegionBranch(RegionBranchOpInterface op) {
  // One operand may go to several values, such as a loop's argument and its result.
  DenseMap<OpOperand *, Site *> siteOfOperand;
  for (RegionBranchPoint point : op.getAllRegionBranchPoints()) {
    SmallVector<RegionSuccessor> successors;
    op.getSuccessorRegions(point, successors);
    for (RegionSuccessor successor : successors) {
      OperandRange operands = op.getSuccessorOperands(point, successor);
      for (auto [index, value] : llvm::enumerate(successor.getSuccessorInputs())) {
        if (!isTensor(value))
          continue;
        OpOperand &operand = operands.getBase()[index];
        Site *&site = siteOfOperand[&operand];
        if (!site)
          flowsInto(operand, *(site = &siteOf(value)));
        siteOfValue.try_emplace(value, site);
      }
    }
  }
}

void Placement::visitProducer(Operation *op) {
  Site &site = newSite();
  for (Value result : op->getResults())
    siteOfValue[result] = &site;
  site.op = op;
  if (auto transfer = dyn_cast<flow::TensorTransferOp>(op)) {
    siteOf(transfer.getOperand());
    return fix(site, transfer.getTarget(), "it is the target of this transfer", "a transfer");
  }

  OpOperand *updated = updatedOperand(op);
  if (updated)
    flowsInto(*updated, site);
  for (OpOperand &operand : op->getOpOperands())
    if (isTensor(operand.get()) && &operand != updated)
      flowsInto(operand, site);
  // The host writes into the storage of the tensor that it views, so the result stays there.
  if (auto toTensor = dyn_cast<bufferization::ToTensorOp>(op))
    if (auto view = toTensor.getBuffer().getDefiningOp<bufferization::ToBufferOp>())
      flowsInto(view.getTensorMutable(), site);
  site.computes = !site.inputs.empty() &&
                  !isa<flow::TensorReshapeOp, flow::TensorBitcastOp, flow::TensorTieShapeOp>(op);

  if (auto barrier = dyn_cast<flow::TensorBarrierOp>(op))
    fix(site, barrier.getTarget(), "it is the target of this barrier", "a barrier");
  for (Operation *outer = op; outer != module && !site.affinity; outer = outer->getParentOp())
    if (Attribute affinity = outer->getAttr(hal::kAffinityAttrName))
      fix(site, affinity,
          outer == op ? "it has its own stream.affinity"
                      : "it is inside " + describe(outer) + ", which has a stream.affinity",
          "the stream.affinity of " + describe(outer));
}

void Placement::applyPins() {
  for (Site &site : sites)
    if (auto barrier = dyn_cast_if_present<flow::TensorBarrierOp>(site.op))
      fix(siteOf(barrier.getOperand()), site.affinity, "a barrier pins its result", "a barrier");
}

void Placement::solve() {
  // Ordered, so that a site is decided after those before it in the program, or else after it.
  std::set<size_t> withPlacedInput, withPlacedUser;
  auto announce = [&](Site &site) {
    for (Site *user : site.users)
      if (!user->affinity)
        withPlacedInput.insert(user->order);
    for (OpOperand *input : site.inputs)
      if (Site &producer = siteOf(input->get()); !producer.affinity)
        withPlacedUser.insert(producer.order);
  };
  auto followInputs = [&] {
    while (!withPlacedInput.empty()) {
      Site &site = sites[withPlacedInput.extract(withPlacedInput.begin()).value()];
      if (site.affinity)
        continue;
      OpOperand *input =
          *llvm::find_if(site.inputs, [&](OpOperand *one) { return affinityOf(one->get()); });
      derive(site, siteOf(input->get()), followingReason(*input));
      announce(site);
    }
  };
  auto placeByDefault = [&](Site &site) {
    fix(site, module->getAttr(hal::kDefaultAffinityAttrName), "it is the default device",
        "the default device");
  };

  for (Site &site : sites)
    if (site.affinity)
      announce(site);
  followInputs();
  for (Site &site : sites)
    if (site.computes && !site.affinity) {
      placeByDefault(site);
      if (site.affinity)
        announce(site);
      followInputs();
    }
  while (!withPlacedUser.empty()) {
    Site &site = sites[withPlacedUser.extract(std::prev(withPlacedUser.end())).value()];
    if (site.affinity)
      continue;
    Site *user = *llvm::find_if(site.users, [](Site *one) { return one->affinity; });
    derive(site, *user,
           user->op ? "it is used there, by " + describe(user->op) : "its result is needed there");
    announce(site);
    followInputs();
  }
  llvm::for_each(sites, placeByDefault);
}

} // namespace passlens::stream
