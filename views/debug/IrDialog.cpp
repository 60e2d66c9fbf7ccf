#include "views/debug/IrDialog.h"

#include "views/Format.h"
#include "views/States.h"
#include "views/ui/Focus.h"
#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

namespace passlens::views {

using namespace ui;
using llvm::StringRef;
using Clock = std::chrono::steady_clock;

IrDialog::IrDialog(Host &host, bool opensOutside)
    : fork(debug::forkAt(host.session()->view(), host.selection().step)), starter(host),
      queue(host.wake()) {
  const Selection &selection = host.selection();
  if (debug::editedStep(fork).index != selection.step)
    failedPass = host.model().pass(selection.step).label();
  // The lines of a symbol's history are not those of the module.
  load(host.model().showsHistory() ? 0 : selection.cursor.value_or(selection.line.value_or(0)),
       opensOutside);
}

void IrDialog::load(uint32_t line, bool opensOutside) {
  queue.add([this, line, opensOutside](const std::stop_token &) -> TaskQueue::Completion {
    const Step &step = debug::editedStep(fork);
    auto text = step.text(Literals::Folded);
    if (!text)
      return [this, error = llvm::toString(text.takeError())] { starter.problem = error; };
    auto loaded = std::make_unique<CodeEditor>(*text);
    loaded->buffer.moveTo({line, 0});
    loaded->buffer.move(debug::TextBuffer::Motion::LineStart);
    loaded->centerCaret();
    if (step.status != StepStatus::Ok)
      loaded->showErrors(step.diagnostics);
    return [this, opensOutside, loaded = std::move(loaded)]() mutable {
      editor = std::move(loaded);
      if (opensOutside)
        openOutside();
    };
  });
}

void IrDialog::startFork() {
  Fork edited = fork;
  edited.ir = editor->buffer.text();
  if (!runsPasses)
    edited.passes.clear();
  std::string title = edited.describe();
  starter.start(std::move(edited), title);
}

void IrDialog::openOutside() {
  starter.problem.clear();
  queue.replace([this, text = editor->buffer.text(), line = editor->buffer.caret().line + 1](
                    const std::stop_token &) -> TaskQueue::Completion {
    std::string name = llvm::formatv("step-{0}.mlir", debug::editedStep(fork).index);
    auto edit = debug::ExternalEdit::start(name, text, line, /*hasTerminal=*/false);
    if (!edit)
      return [this, error = llvm::toString(edit.takeError())] { starter.problem = error; };
    return [this, started = std::make_shared<debug::ExternalEdit>(std::move(*edit))] {
      outsideEditor = started->editor;
      watch(started, Clock::now());
    };
  });
}

void IrDialog::watch(const Outside &edit, Clock::time_point start) {
  // An editor that ends this soon, with nothing saved, has handed the file to its open window.
  constexpr static std::chrono::seconds kHandOverTime(2);
  constexpr static std::chrono::milliseconds kInterval(100);
  queue.add([this, edit, start](const std::stop_token &stop) -> TaskQueue::Completion {
    bool wasHandedOver = start == Clock::time_point();
    bool hasEnded = false, wasSaved = false;
    while (!hasEnded && !wasSaved && !stop.stop_requested()) {
      if (wasHandedOver)
        std::this_thread::sleep_for(kInterval);
      hasEnded = !wasHandedOver && edit->waitForEnd(kInterval);
      wasSaved = edit->wasSaved();
    }
    std::optional<std::string> text;
    std::string problem = wasSaved ? llvm::toString(edit->read().moveInto(text)) : "";
    if (hasEnded && problem.empty())
      problem = llvm::toString(edit->checkEnd());
    return [=, this, text = std::move(text)] {
      if (text) {
        editor->buffer.replaceAll(*text);
        editor->centerCaret();
        ++outsideSaves;
      }
      starter.problem = problem;
      if (!hasEnded)
        return watch(edit, start);
      if (problem.empty() && !outsideSaves && Clock::now() - start < kHandOverTime)
        return watch(edit, {});
      outsideEditor.clear();
      if (problem.empty() && std::exchange(outsideSaves, 0) && editor->buffer.isEdited())
        startFork();
    };
  });
}

bool IrDialog::hasKeyboard() const { return editor && !isFinding && !hasFocus(); }

bool IrDialog::takesKey(StringRef key) const {
  if (isFinding)
    return key == "Esc" || key == "Enter";
  return key == "Esc" ? hasFocus() : hasKeyboard() && key != "Shift+Tab" && key != "Ctrl+Q";
}

std::string IrDialog::unsavedWork() const {
  return editor && editor->buffer.isEdited() && !starter.hasOpened ? "an edit of the IR" : "";
}

void IrDialog::drawHeader(Rect row, const DialogContext &context) {
  const Step &step = debug::editedStep(fork);
  if (editor) {
    if (Button{.label = "Open in Your Editor",
               .icon = Icon::External,
               .enabled = outsideEditor.empty(),
               .tip = "Go on in $EDITOR",
               .key = "Ctrl+I"}
            .drawIn("outside", row, Align::Right) ||
        (context.key == "Ctrl+I" && outsideEditor.empty()))
      openOutside();
    bool wasFinding = isFinding;
    if (isFinding) {
      row.cutRight(em(0.3f));
      bool isNew = TextField{"Find", Font::Body, true}.draw("find", row.cutRight(em(16)), wanted);
      if (isNew)
        editor->buffer.moveTo(editor->buffer.selection().first);
      if (isNew || context.key == "Enter") {
        wasFound = editor->buffer.findNext(wanted) || wanted.empty();
        editor->centerCaret();
      }
      row.cutRight(em(0.5f));
      textIn(row, wasFound ? "" : "Not found", {Role::Warning, Font::Small, Align::Right});
    } else {
      isFinding =
          Button{.label = "Find", .icon = Icon::Search, .tip = "Find text", .key = "Ctrl+F"}.drawIn(
              "find", row, Align::Right) ||
          context.key == "Ctrl+F";
    }
    if (context.key == "Esc") {
      isFinding = false;
      clearFocus();
    }
    if (wasFinding && !isFinding)
      stopTyping();
  }
  textIn(row, llvm::formatv("Edit the IR of step {0}", step.index).str(),
         {Role::Text, Font::Heading}, em(0.8f));
  text(row,
       !failedPass.empty() ? "as " + failedPass + " was given it"
       : step.index        ? "after " + step.pass.label()
                           : "the input",
       {Role::Weak});
}

bool IrDialog::drawFooter(Rect row, const DialogContext &context) {
  if (starter.drawFooter(row, editor && editor->buffer.isEdited(), context))
    startFork();
  bool closes = starter.drawClose(row, !unsavedWork().empty());
  std::string passes = "Run the remaining " + formatCount(fork.passes.size()) +
                       (fork.passes.size() == 1 ? " pass" : " passes");
  if (!fork.passes.empty() && Button{.label = passes,
                                     .icon = runsPasses ? Icon::Checked : Icon::Unchecked,
                                     .look = Button::Look::Flat}
                                  .drawIn("passes", row))
    runsPasses = !runsPasses;
  if (editor)
    text(row.inset(em(0.8f), 0),
         llvm::formatv("Line {0} of {1}", formatCount(editor->buffer.caret().line + 1),
                       formatCount(editor->buffer.lineCount()))
             .str(),
         {Role::Faint, Font::Small, Align::Right});
  return closes;
}

bool IrDialog::draw(const DialogContext &context) {
  queue.deliver();
  if (starter.update() && editor)
    editor->showErrors(starter.errors);
  // What is typed while the fork starts would be in neither run.
  if (hasKeyboard() && !starter.busy())
    editor->takeInput(context.key);
  bool closes = false;
  modal(em(110), em(70), [&](Rect card) {
    drawHeader(card.cutTop(em(3)).inset(em(1.1f), 0), context);
    closes = drawFooter(card.cutBottom(em(3)).inset(em(1.1f), 0), context);
    card = card.inset(hairline(), 0);
    if (!starter.problem.empty())
      drawBanner(card, starter.errors.empty() ? "Cannot go on" : "The IR is not valid",
                 starter.problem, "problem");
    if (!outsideEditor.empty())
      drawBanner(card, "Open in " + outsideEditor,
                 "Each save there shows here. Close the editor, or press Fork and Run, to go on.",
                 "outside", Icon::External, Role::Accent);
    if (!editor && starter.problem.empty())
      EmptyState{.title = "Reading the IR…"}.draw(card, context);
    if (editor && editor->draw(card, hasKeyboard())) {
      isFinding = false;
      clearFocus();
    }
  });
  return !closes && !starter.hasOpened;
}

} // namespace passlens::views
