#include "passes/hal/Passes.h"
#include "passes/util/Rewriting.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace passlens::hal {

#define GEN_PASS_DEF_OUTLINEDEVICESWITCHESPASS
#define GEN_PASS_DEF_OUTLINETENSORSWITCHESPASS
#include "passes/hal/Passes.h.inc"

namespace {

constexpr llvm::StringLiteral kNoMatch = "no case of a hal.device.switch matches the device";

Value buildCondition(OpBuilder &builder, Location loc, Value device, Attribute condition);

template <typename CombineOp>
Value combine(OpBuilder &builder, Location loc, Value device, ArrayAttr conditions, bool ifEmpty) {
  if (conditions.empty())
    return arith::ConstantOp::create(builder, loc, builder.getBoolAttr(ifEmpty));
  SmallVector<Value> members;
  for (Attribute condition : conditions)
    members.push_back(buildCondition(builder, loc, device, condition));
  Value combined = members.front();
  for (Value member : llvm::drop_begin(members))
    combined = builder.createOrFold<CombineOp>(loc, combined, member);
  return combined;
}

Value buildCondition(OpBuilder &builder, Location loc, Value device, Attribute condition) {
  if (auto id = dyn_cast<DeviceMatchIdAttr>(condition))
    return DeviceMatchIdOp::create(builder, loc, device, id.getPattern());
  if (auto any = dyn_cast<MatchAnyAttr>(condition))
    return combine<arith::OrIOp>(builder, loc, device, any.getConditions(), /*ifEmpty=*/false);
  if (auto all = dyn_cast<MatchAllAttr>(condition))
    return combine<arith::AndIOp>(builder, loc, device, all.getConditions(), /*ifEmpty=*/true);
  return arith::ConstantOp::create(builder, loc, builder.getBoolAttr(true));
}

/// A switch whose cases have become functions, and whose control flow is still to be built.
struct Outlined {
  DeviceSwitchOp op;
  SmallVector<FunctionOpInterface> cases;

  Value test(OpBuilder &builder, unsigned index) {
    return buildCondition(builder, op.getLoc(), op.getDevice(), op.getConditions()[index]);
  }

  ValueRange call(OpBuilder &builder, unsigned index) {
    unsigned start = 0;
    for (FunctionOpInterface earlier : ArrayRef(cases).take_front(index))
      start += earlier.getNumArguments();
    ValueRange arguments = op.getCaptures().slice(start, cases[index].getNumArguments());
    if (auto function = dyn_cast<func::FuncOp>(*cases[index]))
      return func::CallOp::create(builder, op.getLoc(), function, arguments).getResults();
    return util::CallOp::create(builder, op.getLoc(), op.getResultTypes(), cases[index].getName(),
                                arguments, nullptr, nullptr)
        .getResults();
  }

  void replaceWithBranches() {
    Location loc = op.getLoc();
    Block *asking = op->getBlock();
    Block *tail = asking->splitBlock(op);
    for (Value result : op.getResults())
      result.replaceAllUsesWith(tail->addArgument(result.getType(), loc));
    OpBuilder builder(op.getContext());
    for (unsigned index : llvm::seq<unsigned>(cases.size())) {
      Block *hit = builder.createBlock(tail);
      cf::BranchOp::create(builder, loc, tail, call(builder, index));
      Block *miss = builder.createBlock(tail);
      builder.setInsertionPointToEnd(asking);
      cf::CondBranchOp::create(builder, loc, test(builder, index), hit, miss);
      asking = miss;
    }
    builder.setInsertionPointToEnd(asking);
    if (op.getNumResults() == 0)
      cf::BranchOp::create(builder, loc, tail);
    else
      util::UnreachableOp::create(builder, loc, builder.getStringAttr(kNoMatch));
    op.erase();
  }

  void replaceWithIfs() {
    OpBuilder builder(op);
    op.replaceAllUsesWith(buildIfs(builder, 0));
    op.erase();
  }

  /// The results of trying the cases from `index` on.
  SmallVector<Value> buildIfs(OpBuilder &builder, unsigned index) {
    Location loc = op.getLoc();
    if (index < cases.size())
      return scf::IfOp::create(
                 builder, loc, test(builder, index),
                 [&](OpBuilder &hit, Location) {
                   scf::YieldOp::create(hit, loc, call(hit, index));
                 },
                 [&](OpBuilder &miss, Location) {
                   scf::YieldOp::create(miss, loc, buildIfs(miss, index + 1));
                 })
          .getResults();
    if (op.getNumResults() != 0)
      cf::AssertOp::create(builder, loc,
                           arith::ConstantOp::create(builder, loc, builder.getBoolAttr(false)),
                           kNoMatch);
    return llvm::map_to_vector(op.getResultTypes(), [&](Type type) -> Value {
      auto tensor = dyn_cast<RankedTensorType>(type);
      if (!tensor)
        return ub::PoisonOp::create(builder, loc, type);
      Value zero = arith::ConstantIndexOp::create(builder, loc, 0);
      return tensor::EmptyOp::create(builder, loc, tensor,
                                     SmallVector<Value>(tensor.getNumDynamicDims(), zero));
    });
  }
};

using Filter = function_ref<bool(DeviceSwitchOp)>;

/// Rewrites the switches of one function, except those inside other switches.
class FunctionOutliner {
public:
  FunctionOutliner(FunctionOpInterface parent, unsigned position, SymbolTable &symbols,
                   Filter isWanted)
      : isWanted(isWanted), parent(parent), position(position), symbols(symbols), last(parent) {}

  /// Returns the new functions.
  SmallVector<FunctionOpInterface> run() {
    SmallVector<Outlined> switches;
    unsigned blockNumber = 0;
    for (Block &block : parent.getFunctionBody()) {
      unsigned switchNumber = 0, addedBlocks = 0;
      block.walk<WalkOrder::PreOrder>([&](DeviceSwitchOp op) {
        if (!isWanted(op))
          return WalkResult::skip();
        switches.push_back(outline(op, blockNumber, switchNumber++));
        if (op->getBlock() == &block)
          addedBlocks += 2 * op.getCases().size() + 1;
        return WalkResult::skip();
      });
      blockNumber += 1 + addedBlocks;
    }
    SmallVector<FunctionOpInterface> created;
    for (Outlined &outlined : switches)
      created.append(outlined.cases);
    // Going backwards, each split moves only the ops up to the next switch.
    for (Outlined &outlined : llvm::reverse(switches)) {
      if (outlined.op->getParentOp() == parent)
        outlined.replaceWithBranches();
      else
        outlined.replaceWithIfs();
    }
    return created;
  }

private:
  Outlined outline(DeviceSwitchOp op, unsigned blockNumber, unsigned switchNumber) {
    StringRef stem = isa<util::InitializerOp>(*parent) ? "initializer" : parent.getName();
    Outlined outlined{op};
    for (auto [index, region] : llvm::enumerate(op.getCases())) {
      std::string name = llvm::formatv("{0}_switch_{1}_{2}_{3}_{4}", stem, position, blockNumber,
                                       switchNumber, index);
      auto type =
          FunctionType::get(op.getContext(), region.getArgumentTypes(), op.getResultTypes());
      FunctionOpInterface function = createFunction(op.getLoc(), name, type, region);
      function.setPrivate();
      symbols.insert(function, std::next(last->getIterator()));
      last = function;
      outlined.cases.push_back(function);
    }
    return outlined;
  }

  /// Moves `body` into a detached function in the parent's dialect.
  FunctionOpInterface createFunction(Location loc, StringRef name, FunctionType type,
                                     Region &body) {
    OpBuilder builder(loc.getContext());
    bool isUtil = isa<util::FuncOp>(*parent);
    FunctionOpInterface function;
    if (isUtil)
      function = util::FuncOp::create(builder, loc, name, type, nullptr, nullptr, nullptr);
    else
      function = func::FuncOp::create(loc, name, type);
    function.getFunctionBody().takeBody(body);
    for (Block &block : function.getFunctionBody()) {
      auto exit = dyn_cast<ReturnOp>(block.getTerminator());
      if (!exit)
        continue;
      builder.setInsertionPoint(exit);
      if (isUtil)
        util::ReturnOp::create(builder, exit.getLoc(), exit.getValues());
      else
        func::ReturnOp::create(builder, exit.getLoc(), exit.getValues());
      exit.erase();
    }
    return function;
  }

  Filter isWanted;
  FunctionOpInterface parent;
  unsigned position;
  SymbolTable &symbols;
  /// The next function goes after this one.
  Operation *last;
};

void outlineSwitches(ModuleOp module, Filter isWanted) {
  SymbolTable symbols(module);
  // Initializers and new functions are numbered after the original functions.
  SmallVector<FunctionOpInterface> worklist, initializers;
  for (auto function : module.getOps<FunctionOpInterface>())
    (isa<util::InitializerOp>(*function) ? initializers : worklist).push_back(function);
  worklist.append(initializers);
  for (unsigned position = 0; position < worklist.size(); ++position)
    worklist.append(FunctionOutliner(worklist[position], position, symbols, isWanted).run());
}

bool holdsTensors(DeviceSwitchOp root) {
  return root
      ->walk([](Operation *op) {
        return util::touchesTensors(op) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

struct OutlineDeviceSwitchesPass : impl::OutlineDeviceSwitchesPassBase<OutlineDeviceSwitchesPass> {
  void runOnOperation() override {
    outlineSwitches(getOperation(), [](DeviceSwitchOp) { return true; });
  }
};

struct OutlineTensorSwitchesPass : impl::OutlineTensorSwitchesPassBase<OutlineTensorSwitchesPass> {
  void runOnOperation() override { outlineSwitches(getOperation(), holdsTensors); }
};

} // namespace
} // namespace passlens::hal
