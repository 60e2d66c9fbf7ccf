#include "tests/plugin/Trip.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/StringSet.h"

#include <csignal>
#include <cstdlib>
#include <thread>
#include <unistd.h>

using namespace mlir;

namespace {

// Tests look for the names of these functions in stack traces. Being volatile, these two keep the
// compiler from knowing what the functions do.
int *volatile nowhere = nullptr;
volatile bool forever = true;

[[gnu::noinline]] void writeToNull() { *nowhere = 1; }
[[gnu::noinline]] void writeToNullElsewhere() { *nowhere = 2; }

[[gnu::noinline]] void spin() {
  while (forever)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

[[gnu::noinline]] void recurse(volatile char *outer) {
  volatile char own = *outer;
  if (forever)
    recurse(&own);
  *outer = own;
}

[[gnu::noinline]] void eatMemory() {
  // No machine that runs the tests may suffer if the limit fails.
  constexpr size_t bite = 4 << 20, most = size_t{3} << 30;
  std::vector<std::vector<char>> eaten;
  while (eaten.size() * bite < most)
    eaten.emplace_back(bite, 1);
  spin();
}

/// Starts a program that would outlive the pass, and writes its number to `file`.
void spawn(const std::string &file) {
  // NOLINTNEXTLINE(bugprone-command-processor): the shell makes it a grandchild.
  std::ignore = std::system(("sleep 600 & echo $! > '" + file + "'; wait").c_str());
}

/// `test-trip{op=arith.divf how=crash}` misbehaves at the first op of that name.
struct TripPass : PassWrapper<TripPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TripPass)

  TripPass() = default;
  TripPass(const TripPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "test-trip"; }
  StringRef getDescription() const override { return "Misbehave at the first op of a name"; }

  Option<std::string> name{*this, "op", llvm::cl::desc("The op to trip over")};
  Option<std::string> how{
      *this, "how", llvm::cl::init("crash"),
      llvm::cl::desc("fail, verifier, crash, abort, fatal, overflow, exit, killed, hang, flood, "
                     "spawn or exhaust")};
  Option<std::string> operand{*this, "operand",
                              llvm::cl::desc("Only if such an op defines one of its operands")};
  Option<std::string> attribute{*this, "attr", llvm::cl::desc("Only if it has this attribute")};
  Option<std::string> file{*this, "file", llvm::cl::desc("Where 'spawn' names its child")};

  bool tripsOver(Operation *op) const {
    auto isWanted = [&](Value value) {
      Operation *definer = value.getDefiningOp();
      return definer && definer->getName().getStringRef() == operand.getValue();
    };
    return op->getName().getStringRef() == name.getValue() &&
           (attribute.empty() || op->hasAttr(attribute.getValue())) &&
           (operand.empty() || llvm::any_of(op->getOperands(), isWanted));
  }

  void trip(Operation *op) {
    volatile char seed = 0;
    if (how == "crash")
      writeToNull();
    else if (how == "abort")
      std::abort();
    else if (how == "fatal")
      llvm::report_fatal_error("cannot go on", /*gen_crash_diag=*/false);
    else if (how == "overflow")
      recurse(&seed);
    else if (how == "exit")
      std::exit(0);
    else if (how == "killed")
      kill(getpid(), SIGKILL);
    else if (how == "hang")
      spin();
    else if (how == "spawn")
      spawn(file);
    else if (how == "exhaust")
      eatMemory();
    while (how == "flood" && forever)
      op->emitRemark("once more");
    if (how == "verifier" && op->getNumResults())
      return op->getResult(0).setType(NoneType::get(&getContext()));
    op->emitOpError("is refused");
    signalPassFailure();
  }

  void runOnOperation() override {
    getOperation()->walk([&](Operation *op) {
      if (!tripsOver(op))
        return WalkResult::advance();
      trip(op);
      return WalkResult::interrupt();
    });
  }
};

/// Has two bugs, to tell a reducer that stays with one from a reducer that slips to the other.
struct TripTwicePass : PassWrapper<TripTwicePass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TripTwicePass)

  StringRef getArgument() const override { return "test-trip-twice"; }

  void runOnOperation() override {
    llvm::StringSet<> names;
    getOperation()->walk([&](Operation *op) { names.insert(op->getName().getStringRef()); });
    if (names.contains("math.sqrt"))
      writeToNull();
    if (names.contains("arith.divf"))
      writeToNullElsewhere();
  }
};

} // namespace

void registerTripPasses() {
  PassRegistration<TripPass>();
  PassRegistration<TripTwicePass>();
}
