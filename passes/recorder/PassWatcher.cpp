#include "passes/recorder/PassWatcher.h"

#include "core/worker/Channel.h"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/Signals.h"

#include <array>
#include <atomic>
#include <unistd.h>

// MLIR holds a lock around each call of an instrumentation.
namespace passlens::recorder {
namespace {

/// For each thread, the symbol that it is working on. The context owns the strings.
std::array<std::atomic<const char *>, 1024> symbolsInWork;
std::atomic<size_t> threadCount;
thread_local std::atomic<const char *> *ownSymbol = nullptr;
/// Those of the passes that this thread is inside: a pass can run a pipeline of its own.
thread_local std::vector<const char *> enclosingSymbols;

void printSymbol(const char *symbol) {
  if (symbol)
    for (llvm::StringRef part : {llvm::StringRef(stoppedInPrefix), {symbol}, {"\n"}})
      std::ignore = write(STDERR_FILENO, part.data(), part.size());
}

void onCrash(void *) { printSymbol(ownSymbol ? ownSymbol->load() : nullptr); }

void onGiveUp(int) {
  for (const std::atomic<const char *> &symbol : symbolsInWork)
    printSymbol(symbol);
  _exit(EXIT_FAILURE);
}

} // namespace

const char *symbolAround(mlir::Operation *op) {
  for (; op->getParentOp(); op = op->getParentOp())
    if (auto name = op->getAttrOfType<mlir::StringAttr>(mlir::SymbolTable::getSymbolAttrName()))
      return name.data();
  return nullptr;
}

void PassWatcher::installSignalHandlers(const char *program) {
  llvm::sys::AddSignalHandler(onCrash, nullptr);
  llvm::sys::PrintStackTraceOnErrorSignal(program);
  signal(giveUpSignal, onGiveUp);
}

void PassWatcher::runBeforePass(mlir::Pass *pass, mlir::Operation *op) {
  if (!ownSymbol)
    ownSymbol = &symbolsInWork[threadCount++ % symbolsInWork.size()];
  enclosingSymbols.push_back(ownSymbol->exchange(symbolAround(op)));
}

void PassWatcher::runAfterPass(mlir::Pass *pass, mlir::Operation *op) {
  *ownSymbol = enclosingSymbols.back();
  enclosingSymbols.pop_back();
}

void PassWatcher::runAfterPassFailed(mlir::Pass *pass, mlir::Operation *op) {
  if (const char *symbol = *ownSymbol; symbol && failedOn.empty())
    failedOn = symbol;
  runAfterPass(pass, op);
}

} // namespace passlens::recorder
