#include "core/export/MarkdownExport.h"

#include "core/catalog/GenericDiff.h"
#include "core/diff/Output.h"
#include "core/notes/Notes.h"
#include "core/support/Text.h"
#include "core/trace/Reading.h"

namespace passlens {
namespace {

/// GitHub takes 65,536 characters, and the user has something to say too.
constexpr size_t kSnippetDiffBytes = 45'000, kSnippetMessageBytes = 6'000;
constexpr size_t kUnlimited = std::numeric_limits<size_t>::max();

/// More backticks than `text` has in a row, so that nothing in it can close them.
std::string backticksAround(llvm::StringRef text, size_t least) {
  size_t run = 0;
  for (char c : text) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  return std::string(least, '`');
}

std::string code(llvm::StringRef text) {
  std::string safe = terminalSafe(text);
  llvm::replace(safe, '\n', ' ');
  std::string quote = backticksAround(safe, 1);
  llvm::StringRef padding = quote.size() > 1 || safe.empty() ? " " : "";
  return (quote + padding + safe + padding + quote).str();
}

/// Words that could be markup, a link or a mention, such as `@main`, become code.
std::string prose(llvm::StringRef line) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(line, words);
  auto quote = [](llvm::StringRef word) {
    llvm::StringRef inner = word.ltrim("(\"'").rtrim(".,;:?!)\"'");
    bool isPlain = !inner.starts_with("-") && llvm::all_of(inner, [](char c) {
      return llvm::isAlnum(c) || !llvm::isASCII(c) || c == '-' || c == '\'' || c == ',';
    });
    return isPlain ? terminalSafe(word) : code(word);
  };
  return llvm::join(llvm::map_range(words, quote), " ");
}

class Section {
public:
  Section(llvm::raw_ostream &out, bool isSnippet) : out(out), isSnippet(isSnippet) {}

  /// There is no diff if `before` is `step`.
  llvm::Error print(const Step &before, const Step &step, llvm::ArrayRef<Note> notes) {
    printHeading(before, step);
    printMessages(step);
    for (const Note &note : notesOn(notes, step.index, step.index))
      printNote(note);
    if (&before == &step)
      return llvm::Error::success();
    auto generic = catalog::diffInGenericForm(before, step, {});
    auto changes = generic ? std::move(*generic) : diffSteps(before, step);
    if (!changes)
      return changes.takeError();
    printDiff(*changes);
    return llvm::Error::success();
  }

  size_t linesLeftOut = 0;

private:
  void printHeading(const Step &before, const Step &step) {
    out << "### Step " << step.index << ": " << code(step.pass.label());
    if (&before != &step && before.index + 1 != step.index)
      out << ", against step " << before.index << ": " << code(before.pass.label());
    out << "\n\n";
    if (!step.pass.options.empty() || !step.pass.nesting.empty())
      out << "Run as " << code(step.pass.spelling()) << ".\n\n";
    if (step.status != StepStatus::Ok)
      out << "**This step " << toString(step.status) << "**"
          << (step.failedOn.empty() ? "" : " in " + code("@" + step.failedOn)) << ".\n\n";
    for (const std::string &gap : step.notes)
      out << prose(gap) << "\n\n";
  }

  void printMessages(const Step &step) {
    std::string diagnostics;
    for (const Diagnostic &diagnostic : step.diagnostics)
      diagnostics += diagnostic.str();
    printFenced("text", diagnostics, kSnippetMessageBytes);
    // After a crash this ends with the stack trace.
    if (step.status != StepStatus::Ok && step.output != diagnostics)
      printFenced("text", step.output, kSnippetMessageBytes);
  }

  void printNote(const Note &note) {
    out << "> **" << (note.text.empty() ? "Bookmark" : "Note") << "**";
    if (note.isAdrift)
      out << " on " << code(note.pass) << ", whose place is not in this run";
    if (note.line)
      out << " on line " << *note.line + 1;
    if (!note.op.empty())
      out << ": " << code(note.op);
    if (!note.text.empty())
      for (llvm::StringRef line : llvm::split(note.text, '\n'))
        out << "\n>\n> " << prose(line);
    out << "\n\n";
  }

  void printDiff(const diff::Diff &changes) {
    if (changes.empty()) {
      out << "No change.\n\n";
      return;
    }
    std::string text;
    llvm::raw_string_ostream stream(text);
    diff::print(changes, stream, {.lineNumbers = false});
    out << code(changes.summary()) << "\n\n";
    // The summary, which comes first, is followed by an empty line.
    linesLeftOut =
        printFenced("diff", llvm::StringRef(text).split("\n\n").second, kSnippetDiffBytes);
    if (changes.counts().moved)
      out << "Lines moved from `<` to `>`, or at `~` into another region.\n\n";
  }

  /// Gives the number of lines that a snippet has no room for.
  size_t printFenced(llvm::StringRef language, llvm::StringRef raw, size_t snippetBytes) {
    std::string text = terminalSafe(raw.rtrim('\n'));
    if (text.empty())
      return 0;
    text += '\n';
    llvm::StringRef kept = llvm::StringRef(text).take_front(isSnippet ? snippetBytes : kUnlimited);
    kept = kept.take_front(kept.rfind('\n') + 1);
    std::string fence = backticksAround(kept, 3);
    out << fence << language << '\n' << kept << fence << "\n\n";
    size_t rest = llvm::StringRef(text).drop_front(kept.size()).count('\n');
    if (rest)
      out << "*" << rest << " more lines are left out.*\n\n";
    return rest;
  }

  llvm::raw_ostream &out;
  bool isSnippet;
};

} // namespace

llvm::Error exportMarkdown(const Extract &extract, llvm::raw_ostream &out) {
  size_t quiet = 0, base = extract.base().index;
  for (const auto &step : extract.steps()) {
    if (llvm::Error error = extract.reach(*step))
      return error;
    bool hasDiff = step->index > base;
    if (extract.first < extract.last && !(hasDiff && step->changed) &&
        step->status == StepStatus::Ok && step->diagnostics.empty() &&
        notesOn(extract.notes, step->index, step->index).empty()) {
      quiet += hasDiff;
      continue;
    }
    if (llvm::Error error =
            Section(out, /*isSnippet=*/false)
                .print(*extract.trace->steps[step->index - hasDiff], *step, extract.notes))
      return error;
  }
  if (quiet)
    out << llvm::formatv("Of steps {0} to {1}, {2} changed nothing and {3} left out.\n", base + 1,
                         extract.last, quiet, quiet == 1 ? "is" : "are");
  return llvm::Error::success();
}

llvm::Expected<Snippet> markdownOfDiff(const Step &before, const Step &after,
                                       llvm::ArrayRef<Note> notes) {
  Snippet snippet;
  llvm::raw_string_ostream out(snippet.markdown);
  Section section(out, /*isSnippet=*/true);
  if (llvm::Error error = section.print(before, after, notes))
    return error;
  snippet.linesLeftOut = section.linesLeftOut;
  return snippet;
}

} // namespace passlens
