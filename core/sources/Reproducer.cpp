#include "core/sources/Reproducer.h"

#include "core/sources/log/Lines.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral kNoPasses = "builtin.module()";

/// The value of the string whose opening quote precedes `text`.
std::string unescape(StringRef text) {
  std::string value;
  while (!text.empty() && text.front() != '"') {
    bool isEscape = text.size() > 2 && text.consume_front("\\");
    uint8_t byte = text.front();
    bool isHex = isEscape && llvm::tryGetHexFromNibbles(text[0], text[1], byte);
    value += static_cast<char>(byte);
    text = text.drop_front(isHex ? 2 : 1);
  }
  return value;
}

std::optional<std::string> findReproducerPipeline(StringRef module) {
  // Old releases wrote a comment.
  if (StringRef line = logs::firstLine(module); line.consume_front("// configuration:")) {
    StringRef pipeline = line.split("pass-pipeline='").second.split('\'').first;
    if (!pipeline.empty())
      return ("builtin.module(" + pipeline + ")").str();
  }
  StringRef block = module.split("\n{-#").second.split("mlir_reproducer: {").second;
  StringRef value = block.split("pipeline: \"").second;
  return value.empty() ? std::nullopt : std::optional(unescape(value));
}

} // namespace

StringRef findPassWithOutsideEffects(StringRef pipeline) {
  // The transform interpreter can apply any of the others.
  for (StringRef start : {"gpu-module-to-binary", "gpu-lower-to-", "sparsifier",
                          "snapshot-op-locations", "transform-interpreter", "transform-preload-"})
    if (size_t at = pipeline.find(start); at != StringRef::npos)
      return pipeline.substr(at).take_while([](char c) { return llvm::isAlnum(c) || c == '-'; });
  return {};
}

void adoptReproducer(ModuleSource &module) {
  module.pipeline = module.isBytecode() ? std::nullopt : findReproducerPipeline(module.content);
  if (!module.pipeline)
    return;
  if (StringRef pass = findPassWithOutsideEffects(*module.pipeline); !pass.empty()) {
    module.note =
        ("This crash reproducer is not replayed, since " + pass +
         " can write files or start programs. To replay it, give --pipeline " + *module.pipeline)
            .str();
    module.pipeline = kNoPasses;
  }
}

bool abandonReproducer(ModuleSource &module) {
  if (!module.pipeline || *module.pipeline == kNoPasses)
    return false;
  module.note = "This crash reproducer needs passes that passlens lacks. To replay it, run "
                "'passlens -- YOUR-OPT FILE --run-reproducer'. Its pipeline is " +
                *module.pipeline;
  module.pipeline = kNoPasses;
  return true;
}

} // namespace passlens
