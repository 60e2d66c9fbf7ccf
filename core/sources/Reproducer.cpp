#include "core/sources/Reproducer.h"

#include "core/sources/log/Lines.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens {
namespace {

using llvm::StringRef;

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

} // namespace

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
  StringRef value = block.split("pipeline: \"").second;
  return value.empty() ? std::nullopt : std::optional(unescape(value));
}

std::string describeReproducer(StringRef pipeline) {
  return ("This is a crash reproducer. To replay it, give --run-reproducer, or press Replay in the "
          "window's Pass panel. " +
          kHowToReplayElsewhere + " Its pipeline is " + pipeline)
      .str();
}

} // namespace passlens
