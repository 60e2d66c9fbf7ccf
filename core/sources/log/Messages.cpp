#include "core/sources/log/Messages.h"

#include "core/sources/log/Cleaning.h"
#include "core/sources/log/Lines.h"

#include "llvm/Support/FormatVariadic.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

constexpr size_t kMaxLine = 2000, kMaxDiagnostics = 100, kMaxNotes = 20;

/// `file:line:column`, `loc("file":line:column)`, or anything else that stands before a severity.
SourceLocation parseLocation(StringRef text) {
  if (text == "<unknown>:0")
    return {};
  StringRef place = text;
  if (place.consume_front("loc("))
    place.consume_back(")");
  auto [fileAndLine, column] = place.rsplit(':');
  auto [file, line] = fileAndLine.rsplit(':');
  SourceLocation location;
  if (line.getAsInteger(10, location.line) || column.getAsInteger(10, location.column))
    return {.full = text.str()};
  location.file = file.trim('"');
  return location;
}

std::optional<Diagnostic> parseDiagnostic(StringRef line) {
  if (line.starts_with(' '))
    return std::nullopt;
  for (size_t start = 0; start < line.size();) {
    for (Severity severity : {Severity::Error, Severity::Warning, Severity::Remark, Severity::Note})
      if (StringRef rest = line.substr(start);
          rest.consume_front(toString(severity)) && rest.consume_front(": "))
        return Diagnostic{severity, rest.str(),
                          parseLocation(line.take_front(start ? start - 2 : 0))};
    start = std::min(line.find(": ", start), line.size()) + 2;
  }
  return std::nullopt;
}

/// Gives the start of each line that could matter, until `visit` returns false.
void forEachMessageLine(StringRef text, llvm::function_ref<bool(StringRef)> visit) {
  while (!text.empty())
    if (StringRef line = takeLine(text).take_front(kMaxLine);
        !line.starts_with(' ') &&
        !visit(line.contains(kEscape) ? StringRef(withoutColours(line)).rtrim() : line.rtrim()))
      return;
}

void appendOutput(StringRef text, std::string &output) {
  forEachCleanLine(text, "", [&](StringRef line) {
    output += line;
    output += '\n';
  });
}

} // namespace

bool reportsError(StringRef text) {
  bool found = false;
  forEachMessageLine(text, [&](StringRef line) {
    std::optional<Diagnostic> diagnostic =
        line.contains("error: ") ? parseDiagnostic(line) : std::nullopt;
    found = diagnostic && diagnostic->severity == Severity::Error;
    return !found;
  });
  return found;
}

bool reportsCrash(StringRef text) {
  bool found = false;
  forEachMessageLine(text, [&](StringRef line) {
    found = line.starts_with("PLEASE submit a bug report") || line.starts_with("Stack dump") ||
            line.starts_with("LLVM ERROR: ") || line.starts_with("UNREACHABLE executed") ||
            line.starts_with("Assertion failed") || line.contains(": Assertion `") ||
            line.contains("Segmentation fault") || line.contains("(core dumped)");
    return !found;
  });
  return found;
}

void attachMessages(StringRef text, size_t limit, StepReport &step) {
  text = text.ltrim("\r\n").rtrim();
  forEachMessageLine(text, [&](StringRef line) {
    if (std::optional<Diagnostic> diagnostic = parseDiagnostic(line)) {
      if (diagnostic->severity == Severity::Note && !step.diagnostics.empty()) {
        if (step.diagnostics.back().notes.size() < kMaxNotes)
          step.diagnostics.back().notes.push_back(std::move(*diagnostic));
      } else if (step.diagnostics.size() <
                 kMaxDiagnostics * (diagnostic->severity == Severity::Error ? 2 : 1)) {
        step.diagnostics.push_back(std::move(*diagnostic));
      }
    }
    return true;
  });

  if (step.output.size() >= limit)
    return;
  if (text.size() <= limit)
    return appendOutput(text, step.output);
  appendOutput(text.take_front(limit / 2), step.output);
  step.output += llvm::formatv("[{0} more bytes are in the log]\n", text.size() - limit);
  appendOutput(text.take_back(limit / 2), step.output);
}

} // namespace passlens::logs
