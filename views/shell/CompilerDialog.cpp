#include "views/shell/CompilerDialog.h"

#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

namespace passlens::views {

using namespace ui;

namespace {

std::vector<std::string> splitWords(llvm::StringRef line) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(line, saver, words);
  return {words.begin(), words.end()};
}

} // namespace

bool CompilerDialog::draw(const DialogContext &context) {
  bool open = true, accepted = context.key == "Enter";
  modal(em(46), em(12), [&](Rect card) {
    card = card.inset(em(1.1f), 0);
    text(card.cutTop(em(2.6f)).cutBottom(em(2)), "Record a compiler", {Role::Text, Font::Heading});
    TextField{"iree-compile model.mlir -o model.vmfb", Font::Body, true}.draw(
        "command", card.cutTop(em(2.7f)), line);
    Rect buttons = card.cutBottom(em(3));
    paragraph(card,
              "passlens adds the dump flags, runs the command in the folder where passlens was "
              "started, and shows each pass as it ends. Quotes group words; there is no shell.",
              {Role::Weak});
    accepted |= Button{.label = "Record", .look = Button::Look::Primary}.drawIn("run", buttons,
                                                                                Align::Right);
    open &= !Button{.label = "Cancel"}.drawIn("cancel", buttons, Align::Right);
  });
  std::vector<std::string> command = accepted ? splitWords(line) : std::vector<std::string>();
  if (command.empty())
    return open;
  context.request(OpenFile{.command = std::move(command)});
  return false;
}

} // namespace passlens::views
