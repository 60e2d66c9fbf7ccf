// What must hold for any text at all, shared by the fuzzer and the seeded tests.
#pragma once

#include "core/sources/log/Scanner.h"

namespace passlens::test {

/// Reads `text` as if it came through a pipe in blocks of `blockBytes`.
inline logs::Steps readLogText(llvm::StringRef text, size_t blockBytes = 1 << 20) {
  std::shared_ptr<logs::MappedFile> file = llvm::cantFail(logs::MappedFile::temporary());
  logs::Scanner scanner(file);
  for (; !text.empty(); text = text.substr(blockBytes)) {
    llvm::cantFail(file->append(text.take_front(blockBytes)));
    llvm::cantFail(scanner.advance());
    // A look at the steps so far must not disturb them.
    scanner.rebuilder.chronicle.preview();
  }
  llvm::cantFail(scanner.takeRest());
  scanner.rebuilder.finish(logs::Rebuilder::Ending::Unknown);
  return scanner.rebuilder.chronicle.list.steps;
}

inline std::string textOf(const Step &step) { return llvm::cantFail(step.text(Literals::Full)); }

/// The property that reading `text` breaks, or nothing.
inline llvm::StringRef brokenLogProperty(llvm::StringRef text) {
  logs::Steps steps = readLogText(text), piecemeal = readLogText(text, text.size() / 5 + 1);
  if (steps.empty() || steps.front()->changed)
    return "there is an input step, which changes nothing";
  if (steps.size() != piecemeal.size())
    return "the number of steps does not depend on how the text arrives";
  for (auto [index, step, other] : llvm::enumerate(steps, piecemeal)) {
    if (step->index != index)
      return "the steps are numbered in order";
    if (textOf(*step) != textOf(*other) || step->notes != other->notes)
      return "a step does not depend on how the text arrives";
  }
  return "";
}

} // namespace passlens::test
