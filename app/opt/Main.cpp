#include "app/opt/EmitProgramCommand.h"
#include "passes/Registration.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"

int main(int argc, char **argv) {
  llvm::cl::opt<std::string> program(
      "emit-program", llvm::cl::value_desc("filename"),
      llvm::cl::desc("Generate code for passlens-run instead of printing the result"));
  mlir::DialectRegistry registry;
  passlens::registerEverything(registry);
  auto [input, output] = mlir::registerAndParseCLIOptions(argc, argv, "passlens-opt\n", registry);
  if (!program.empty())
    return passlens::emitProgramCommand(input, program, registry,
                                        mlir::MlirOptMainConfig::createFromCLOptions());
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, input, output, registry));
}
