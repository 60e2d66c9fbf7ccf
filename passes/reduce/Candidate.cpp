#include "passes/reduce/Candidate.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Tools/ParseUtilities.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

namespace passlens::reduce {

Size measure(Operation *module, uint64_t bytes) {
  Size size{.bytes = bytes};
  module->walk([&](Operation *op) {
    if (op == module)
      return;
    bool isFiller = op->hasTrait<OpTrait::ConstantLike>() ||
                    op->hasTrait<OpTrait::IsTerminator>() ||
                    (isa<UnrealizedConversionCastOp>(op) && op->getNumOperands() == 0);
    size.weight += op->getNumSuccessors() + !isFiller;
    ++size.ops;
  });
  return size;
}

std::string print(Operation *module, Printing printing) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out.SetBuffered();
  module->print(out, OpPrintingFlags()
                         .assumeVerified()
                         .printGenericOpForm(printing.isGeneric)
                         .enableDebugInfo(printing.hasLocations));
  out.flush();
  return text;
}

OwningOpRef<Operation *> parse(StringRef content, StringRef name, MLIRContext &context) {
  // The resources of bytecode are used where they lie, so it must be aligned as any of them asks.
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(content.size(), name,
                                                                  llvm::Align::Constant<4096>());
  llvm::copy(content, buffer->getBufferStart());
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(buffer), {});
  // No pass can see the resources of other tools, such as a reproducer's pipeline.
  FallbackAsmResourceMap ignored;
  return parseSourceFileForTool(sources,
                                ParserConfig(&context, /*verifyAfterParse=*/true, &ignored),
                                /*insertImplicitModule=*/true);
}

} // namespace passlens::reduce
