#include "core/sources/Reproducer.h"

#include "core/ir/Characters.h"
#include "core/ir/OpText.h"
#include "core/sources/log/Lines.h"

namespace passlens {

using llvm::StringRef;

std::optional<std::string> findReproducerPipeline(const Source &source) {
  const auto *file = std::get_if<ModuleSource>(&source);
  if (!file || file->isBytecode())
    return std::nullopt;
  StringRef module = file->content;
  // Old releases wrote a comment.
  if (StringRef line = logs::firstLine(module); line.consume_front("// configuration:")) {
    StringRef pipeline = line.split("pass-pipeline='").second.split('\'').first;
    if (!pipeline.empty())
      return ("builtin.module(" + pipeline + ")").str();
  }
  StringRef block = module.split("\n{-#").second.split("mlir_reproducer: {").second;
  StringRef value = block.split("pipeline: ").second;
  if (!value.starts_with('"'))
    return std::nullopt;
  return ir::decodeString(ir::leadingString(value));
}

std::string describeReproducer(StringRef pipeline) {
  return ("This is a crash reproducer. To replay it, give --run-reproducer, or press Replay in the "
          "window's Pass panel. " +
          kHowToReplayElsewhere + " Its pipeline is " + pipeline)
      .str();
}

} // namespace passlens
