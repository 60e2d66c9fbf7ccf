#include "core/sources/log/Dump.h"

#include "core/sources/log/Lines.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

constexpr size_t kMaxClosedLevels = 64;

bool opensMore(StringRef line) {
  while (line.consume_back(" "))
    ;
  return !line.empty() && llvm::is_contained({'{', '[', '(', '<', ','}, line.back());
}

/// Whether the printer can put `line` in the middle of an op or a definition.
bool continuesIr(StringRef line) {
  return line.empty() || line.front() == ' ' || line.front() == '\t' ||
         llvm::is_contained({'}', ']', ')', '>'}, line.front()) || line.starts_with("^bb") ||
         line == "{" || line.starts_with("//");
}

bool isBlank(StringRef line) { return indentOf(line) == line.size(); }

class DumpReader {
public:
  explicit DumpReader(StringRef text) : text(text), rest(text) {}

  Dump read() {
    if (!findOp()) {
      dump = {};
      dump.tail = text;
      return dump;
    }
    readOp();
    const char *opEnd = rest.begin();
    if (!dump.isCut)
      readDefinitionsBelow();
    dump.below = between(opEnd, rest.begin());
    countBlankLines();
    dump.tail = rest;
    return std::move(dump);
  }

private:
  bool findOp() {
    const char *start = nullptr;
    while (!rest.empty()) {
      StringRef after = rest, line = takeLine(after);
      if (startsDump(line)) {
        start = start ? start : line.begin();
        dump.lead = between(text.begin(), start);
        dump.above = between(start, line.begin());
        return true;
      }
      rest = after;
      if (!definedAlias(line).empty())
        start = start ? start : line.begin();
      else if (start && !continuesIr(line))
        dump.strayLines.push_back(line);
      dump.lines += start != nullptr;
    }
    return false;
  }

  void readOp() {
    const char *start = rest.begin();
    size_t lines = 1;
    struct End {
      StringRef rest;
      size_t lines, strays;
    };
    auto here = [&] { return End{rest, lines, dump.strayLines.size()}; };
    // Where it ends if the indented lines that follow are another program's.
    std::optional<End> possibleEnd;
    auto goesOnAfter = [&](StringRef line) {
      possibleEnd = opensMore(line) ? std::nullopt : std::optional(here());
      return !possibleEnd || rest.starts_with("  ");
    };
    bool open = goesOnAfter(takeLine(rest));
    // If it never closes, it ends at the last line that was surely its own.
    End cut = here();
    bool pastBlank = false;
    while (open && !rest.empty()) {
      StringRef line = takeLine(rest);
      ++lines;
      if (line.empty()) {
        pastBlank = true;
      } else if (line.front() != ' ' && !continuesIr(line)) {
        dump.strayLines.push_back(line);
      } else if (closesRegion(line)) {
        open = line != "}" && goesOnAfter(line);
      } else if (line.starts_with("  ") && (!pastBlank || dump.strayLines.size() == cut.strays)) {
        pastBlank = false;
        lines += takeIndentedLines(rest);
        cut = here();
      }
    }
    if (open) {
      End end = possibleEnd.value_or(cut);
      // Lines that open a region are the op's own, so it was cut in one.
      dump.isCut = !possibleEnd || between(end.rest.begin(), rest.end()).contains("{\n");
      end = dump.isCut ? cut : end;
      rest = end.rest;
      lines = end.lines;
      dump.strayLines.truncate(end.strays);
    }
    dump.op = PrintedOp::read(between(start, rest.begin()), lines);
    dump.lines += lines;
  }

  void readDefinitionsBelow() {
    for (bool inDefinition = false; !rest.empty(); ++dump.lines) {
      StringRef after = rest, line = takeLine(after);
      if (isBlank(line))
        break;
      if (!definedAlias(line).empty() || (inDefinition && continuesIr(line)))
        inDefinition = opensMore(line) || line.starts_with(' ');
      else if (!definedAlias(firstLine(after)).empty())
        dump.strayLines.push_back(line);
      else
        break;
      rest = after;
    }
    readResources();
  }

  void readResources() {
    constexpr size_t kMaxLinesBefore = 16;
    StringRef resources = rest;
    llvm::SmallVector<StringRef> strays;
    size_t skipped = 0;
    for (; !resources.starts_with("{-#"); ++skipped) {
      StringRef line = takeLine(resources);
      if (resources.empty() || skipped == kMaxLinesBefore || startsDump(line))
        return;
      if (!line.empty())
        strays.push_back(line);
    }
    dump.strayLines.append(strays);
    dump.lines += skipped;
    rest = resources;
    for (dump.isCut = true; dump.isCut && !rest.empty(); ++dump.lines) {
      StringRef line = takeLine(rest);
      dump.isCut = !line.rtrim().ends_with("#-}");
      if (dump.isCut && !continuesIr(line) && line.begin() != resources.begin())
        dump.strayLines.push_back(line);
    }
  }

  void countBlankLines() {
    for (StringRef after = rest; !after.empty() && isBlank(takeLine(after)); rest = after)
      ++dump.blankLinesAfter;
  }

  StringRef text, rest;
  Dump dump;
};

} // namespace

Dump readDump(StringRef text) { return DumpReader(text).read(); }

StringRef definedAlias(StringRef line) {
  if (!line.starts_with('#') && !line.starts_with('!'))
    return {};
  StringRef name = line.take_until([](char c) { return c == ' '; });
  return name.size() > 1 && line.drop_front(name.size()).starts_with(" = ") ? name : StringRef();
}

bool startsDump(StringRef line) {
  StringRef name = leadingOpName(line);
  if (name.empty() || name.ends_with('.') ||
      (!name.contains('.') && name != "module" && name != "func"))
    return false;
  return line.starts_with('"') || line.ends_with('{') || line.ends_with("{ ") ||
         line.contains("{...}") || !PrintedOp::read(line, 1).symbol.empty() ||
         line.contains(" attributes {");
}

void repair(const Dump &dump, llvm::function_ref<void(StringRef)> write) {
  StringRef rest = dump.whole();
  for (StringRef stray : dump.strayLines) {
    write(between(rest.begin(), stray.begin()));
    rest = between(stray.end(), rest.end()).substr(1);
  }
  write(rest);
  if (!rest.empty() && !rest.ends_with('\n'))
    write("\n");
  if (!dump.isCut)
    return;

  constexpr llvm::StringLiteral kMark = "// passlens: this dump is cut off here\n";
  if (!dump.below.empty()) {
    write("  ");
    write(kMark);
    write("#-}\n");
    return;
  }
  StringRef last = lastLine(dump.op.text).rtrim();
  size_t levels = std::clamp<size_t>(indentOf(last) / 2 + last.ends_with('{'), 1, kMaxClosedLevels);
  write(std::string(2 * levels, ' '));
  write(kMark);
  while (levels--)
    write(std::string(2 * levels, ' ') + (dump.op.isGeneric() ? "})\n" : "}\n"));
}

bool seemsWrapped(const Dump &dump) {
  constexpr size_t kMinWidth = 40, kMaxWidth = 320;
  if (dump.strayLines.empty())
    return false;
  size_t width = 0;
  for (StringRef rest = dump.whole(); !rest.empty();)
    width = std::max(width, takeLine(rest).size());
  auto didNotFit = [&](StringRef stray) {
    StringRef before = lastLine(between(dump.whole().begin(), stray.begin()));
    return before.size() + stray.split(' ').first.size() > width;
  };
  return width >= kMinWidth && width <= kMaxWidth &&
         4 * static_cast<size_t>(llvm::count_if(dump.strayLines, didNotFit)) >
             3 * dump.strayLines.size();
}

size_t lengthOfDumpEnd(StringRef text) {
  StringRef rest = text;
  // The cut may fall within the first line, so that can be anything.
  StringRef first = takeLine(rest);
  bool isIr = first == "}" || !definedAlias(first).empty();
  for (StringRef after = rest; !after.empty(); rest = after) {
    StringRef line = takeLine(after);
    if (closesRegion(line) || !definedAlias(line).empty() || line == "#-}")
      isIr = true;
    else if (!continuesIr(line) && !startsDump(line) && line != "{-#")
      break;
  }
  return isIr ? rest.begin() - text.begin() : 0;
}

} // namespace passlens::logs
