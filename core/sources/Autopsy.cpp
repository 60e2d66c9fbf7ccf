#include "core/sources/Autopsy.h"

#include "core/support/Files.h"
#include "core/support/Process.h"
#include "core/worker/Channel.h"
#include "core/worker/LastWords.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens {
namespace {

using llvm::StringRef;

/// Gives the bare addresses if they cannot be named.
std::string symbolize(const std::string &frames) {
  auto program = llvm::expectedToOptional(findSiblingProgram("passlens-opt"));
  auto result =
      program
          ? llvm::expectedToOptional(runProcess(*program, symbolizeFlag.str(), {.input = frames}))
          : std::nullopt;
  return result && result->status.succeeded() ? result->output : frames;
}

} // namespace

Autopsy examine(const std::string &output) {
  Autopsy found;
  std::string frames;
  for (StringRef line : llvm::split(StringRef(output).rtrim('\n'), '\n')) {
    // The pass may have left a line of its own unfinished.
    size_t length = line.size();
    auto cutAt = [&](StringRef prefix) -> std::optional<StringRef> {
      size_t at = line.find(prefix);
      if (at == StringRef::npos)
        return std::nullopt;
      return std::exchange(line, line.take_front(at)).drop_front(at + prefix.size());
    };
    if (std::optional<StringRef> frame = cutAt(framePrefix))
      frames += frame->str() + '\n';
    else if (std::optional<StringRef> symbol = cutAt(stoppedInPrefix))
      found.symbol = *symbol;
    else if (std::optional<StringRef> bytes = cutAt(outOfMemoryPrefix))
      bytes->getAsInteger(10, found.memoryLimit.emplace());
    else if (cutAt(stackOverflowLine))
      found.stackOverflowed = true;
    if (!line.empty() || (length == 0 && !found.output.empty()))
      found.output += line.str() + '\n';
  }
  if (!frames.empty())
    found.output += "Stack, innermost first:\n" + symbolize(frames);
  return found;
}

} // namespace passlens
