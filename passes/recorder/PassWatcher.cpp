#include "passes/recorder/PassWatcher.h"

#include "passes/recorder/Crashes.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Pass/Pass.h"

// MLIR holds a lock around each call of an instrumentation.
namespace passlens::recorder {
namespace {

/// The passes that this thread is inside: a pass can run a pipeline of its own.
thread_local std::vector<Work> enclosingWork;

} // namespace

const char *symbolAround(mlir::Operation *op) {
  for (; op->getParentOp(); op = op->getParentOp())
    if (auto name = op->getAttrOfType<mlir::StringAttr>(mlir::SymbolTable::getSymbolAttrName()))
      return name.data();
  return nullptr;
}

PassWatcher::PassWatcher() { catchExit(); }

void PassWatcher::runBeforePass(mlir::Pass *pass, mlir::Operation *op) {
  bool onlyNests = pass->getName() == "mlir::detail::OpToOpPassAdaptor";
  enclosingWork.push_back(currentWork());
  setCurrentWork({symbolAround(op), onlyNests ? 0 : ++turns});
}

void PassWatcher::runAfterPass(mlir::Pass *pass, mlir::Operation *op) {
  setCurrentWork(enclosingWork.back());
  enclosingWork.pop_back();
}

void PassWatcher::runAfterPassFailed(mlir::Pass *pass, mlir::Operation *op) {
  if (const char *symbol = currentWork().symbol; symbol && failedOn.empty())
    failedOn = symbol;
  runAfterPass(pass, op);
}

} // namespace passlens::recorder
