#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "app/cli/WatchedSession.h"
#include "core/debug/ExternalEditor.h"
#include "core/debug/Forking.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"
#include "core/worker/PipelineText.h"

#include "llvm/Support/Process.h"

#include <iostream>

namespace passlens {
namespace {

bool wantsToEditAgain() {
  llvm::errs() << "Edit it again? [Y/n] ";
  std::string answer;
  return std::getline(std::cin, answer) && !llvm::StringRef(answer).starts_with_insensitive("n");
}

class ForkCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.addRequired("--step", "N", step, "The last step to keep: an index or a pass");
    arguments.add("--ir", "FILE", irFile, "Go on from this module, in the place of that step's");
    arguments.addFlag("--edit", edits, "Open that step's module in $EDITOR, and go on from that");
    arguments.add("--then", "P", pipeline, "The passes to run next, in the place of the remaining");
    arguments.add("--without", "PASS", dropped,
                  "Leave out every later run of this pass, or one, as in cse#2");
    arguments.addRequired("-o,--output", "FILE", output, "The trace to write, such as fork.lens");
    arguments.setFooter("'passlens compare SOURCE FILE' then shows where the two runs part.");
  }

  /// `cse` is every run of that pass, and `cse#2` the second, counted from the input.
  static bool markDropped(const Fork &fork, llvm::StringRef name, std::vector<bool> &isDropped) {
    auto [label, ordinal] = name.split('#');
    size_t runs = llvm::count_if(StepRange(fork.parent->steps).take_front(fork.sharedSteps),
                                 [&](const auto &kept) { return kept->pass.label() == label; });
    bool found = false;
    for (auto [index, pass] : llvm::enumerate(fork.passes))
      if (pass.label() == label && (std::to_string(++runs) == ordinal || ordinal.empty()))
        found = isDropped[index] = true;
    return found;
  }

  llvm::Error choosePasses(Fork &fork) const {
    if (pipeline)
      if (llvm::Error error = parsePipeline(*pipeline).moveInto(fork.passes))
        return error;
    std::vector<bool> isDropped(fork.passes.size());
    for (llvm::StringRef name : dropped)
      if (!markDropped(fork, name, isDropped))
        return makeError("no pass '{0}' runs after step {1}", name, step);
    for (size_t index = fork.passes.size(); index-- > 0;)
      if (isDropped[index])
        fork.passes.erase(fork.passes.begin() + index);
    // Passes that the user has written out are theirs, whatever the source is.
    fork.hasOwnPasses |= pipeline.has_value();
    return llvm::Error::success();
  }

  SourceOptions optionsFor(const Fork &fork) const {
    SourceOptions options = source.options;
    options.fork = std::make_shared<Fork>(fork);
    return options;
  }

  /// If the user gives up on an edit that does not parse, it is still recorded, as a failed step.
  llvm::Error edit(Fork &fork) const {
    const Step &edited = debug::editedStep(fork);
    std::string original, text;
    if (llvm::Error error = edited.text(Literals::Folded).moveInto(original))
      return error;
    text = original;
    for (uint32_t line = 1;;) {
      auto editor = debug::ExternalEdit::start(llvm::formatv("step-{0}.mlir", edited.index).str(),
                                               text, line, /*hasTerminal=*/true);
      if (!editor)
        return editor.takeError();
      if (llvm::Error error = editor->checkEnd())
        return error;
      if (llvm::Error error = editor->read().moveInto(text))
        return error;
      if (text == original)
        return makeError("the module was not changed; an editor with a window of its own must be "
                         "told to wait, as in EDITOR='code --wait'");
      if (llvm::Error error = debug::restoreConstants(edited, text).moveInto(fork.ir))
        return error;
      auto errors = debug::tryFork(optionsFor(fork));
      if (!errors || errors->empty() || !llvm::sys::Process::StandardInIsUserInput())
        return errors.takeError();
      for (const Diagnostic &error : *errors)
        llvm::errs() << terminalSafe(error.str());
      if (!wantsToEditAgain())
        return llvm::Error::success();
      line = std::max(errors->front().line, 1U);
    }
  }

  llvm::Expected<Fork> makeFork() const {
    WatchedSession watched(source.options);
    auto trace = watched.read({step});
    if (!trace)
      return trace.takeError();
    auto index = (*trace)->findStep(step);
    if (!index)
      return index.takeError();
    Fork fork = debug::forkAt(watched.session.view(), *index);
    if (llvm::Error error = choosePasses(fork))
      return error;
    return fork;
  }

  llvm::Expected<int> run() override {
    if (irFile && edits)
      return makeError("give either --ir or --edit, not both");
    if (!irFile && !edits && !pipeline && dropped.empty())
      return makeError("say what is to differ, with --edit, --ir, --then or --without");
    if (llvm::Error error = checkNotAnInput(output, {source.options.path, irFile.value_or("")}))
      return error;
    auto fork = makeFork();
    if (!fork)
      return fork.takeError();
    if (irFile) {
      auto bytes = readFile(*irFile);
      if (!bytes)
        return bytes.takeError();
      fork->ir = isMlirBytecode(*bytes) ? *bytes : decodeText(*bytes);
    }
    if (edits) {
      // No edit is to be lost to a pipeline that cannot run.
      Fork empty = *fork;
      empty.ir = "";
      if (llvm::Error error = debug::tryFork(optionsFor(empty)).takeError())
        return error;
      if (llvm::Error error = edit(*fork))
        return error;
    }

    SourceOptions options = optionsFor(*fork);
    options.recordTo = output;
    auto trace = WatchedSession(options).read({"last"});
    if (!trace)
      return trace.takeError();
    for (const auto &ran : llvm::drop_begin((*trace)->steps, fork->sharedSteps))
      printMessages(*ran, llvm::errs());
    llvm::outs() << llvm::formatv("{0}. Recorded steps 0 to {1} in '{2}'.\n", fork->describe(),
                                  (*trace)->steps.size() - 1, terminalSafe(output));
    return (*trace)->steps.back()->status == StepStatus::Ok ? exitSuccess : exitFailure;
  }

  SourceArguments source;
  std::string step, output;
  std::optional<std::string> irFile, pipeline;
  std::vector<std::string> dropped;
  bool edits = false;
};

} // namespace

std::unique_ptr<Command> makeForkCommand() { return std::make_unique<ForkCommand>(); }

} // namespace passlens
