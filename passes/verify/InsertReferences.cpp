#include "passes/verify/InsertReferences.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

namespace passlens::verification {

llvm::Error insertReferencePasses(mlir::OpPassManager &passes) {
  constexpr llvm::StringLiteral anchor = "passlens-hal-materialize-variants";
  // A pass manager can only be appended to, so it is rebuilt from its text.
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::interleave(
      passes.getPasses(), stream, [&](mlir::Pass &pass) { pass.printAsTextualPipeline(stream); },
      ",");
  size_t position = text.find(anchor);
  if (position == std::string::npos)
    return llvm::createStringError("the references are made before " + anchor +
                                   ", and the pipeline lacks that pass");
  text.insert(position, "passlens-add-references,");
  if (size_t outlining = text.find("passlens-flow-outline-dispatches"); outlining < position)
    text.insert(outlining, "passlens-locate-dispatches,");
  passes.clear();
  if (failed(mlir::parsePassPipeline(text, passes)))
    return llvm::createStringError("a pass of the pipeline cannot read back its own options");
  return llvm::Error::success();
}

} // namespace passlens::verification
