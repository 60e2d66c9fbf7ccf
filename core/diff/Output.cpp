#include "core/diff/Output.h"

#include "core/diff/Spool.h"
#include "core/ir/Folding.h"
#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

#include <cstring>

namespace passlens::diff {
namespace {

using ir::kNone;

/// One line of the unified form.
struct Entry {
  uint32_t row;
  Side side;
  Change change;
  /// It stands for both cells of its row.
  bool shared;
};

bool isShared(const Diff &diff, const Row &row) {
  return !row.changed() ||
         (row.before.change == Change::Moved && row.after.change == Change::Moved &&
          diff.partnerLine(Side::Before, row.before.line) == row.after.line);
}

/// In each run of changes, the old lines come before the new ones.
template <typename Visit>
void unify(const Diff &diff, RowRange hunk, Visit visit) {
  const Row *rows = diff.rows().data();
  for (uint32_t row = hunk.begin; row < hunk.end;) {
    if (isShared(diff, rows[row])) {
      Side side = rows[row].after.line == kNone ? Side::Before : Side::After;
      visit(Entry{row, side, rows[row].on(side).change, true});
      ++row;
      continue;
    }
    uint32_t end = row;
    while (end < hunk.end && !isShared(diff, rows[end]))
      ++end;
    for (Side side : {Side::Before, Side::After})
      for (uint32_t index = row; index < end; ++index)
        if (rows[index].on(side).line != kNone)
          visit(Entry{index, side, rows[index].on(side).change, false});
    row = end;
  }
}

/// The entry's line on one side. For a line that changed or moved, both are known.
uint32_t lineOf(const Diff &diff, Entry entry, Side side) {
  const Row &row = diff.rows()[entry.row];
  if (entry.shared || side == entry.side)
    return row.on(side).line;
  return entry.change == Change::Moved ? diff.partnerLine(entry.side, row.on(entry.side).line)
                                       : kNone;
}

/// Names the symbol in which a hunk's first change lies.
class Headings {
public:
  explicit Headings(const Diff &diff) : diff(diff) {}

  std::string of(RowRange hunk) {
    const Row &row = *llvm::find_if(diff.rows().drop_front(hunk.begin),
                                    [](const Row &candidate) { return candidate.changed(); });
    Side side = row.after.line == kNone ? Side::Before : Side::After;
    std::optional<ir::SymbolTable> &table = side == Side::Before ? before : after;
    const ir::SymbolTable &symbols = table ? *table : table.emplace(diff.document(side));
    ir::OpId op = diff.document(side).opAtLine(row.on(side).line);
    const ir::OutlineEntry *entry = op == kNone ? nullptr : symbols.entryAround(op);
    return entry ? terminalSafe(ir::decodeEscapes(symbols.pathOf(*entry))) : "";
  }

private:
  const Diff &diff;
  std::optional<ir::SymbolTable> before, after;
};

constexpr llvm::StringLiteral kPlain = "\x1B[0m", kBold = "\x1B[1m", kDim = "\x1B[2m",
                              kInverse = "\x1B[7m", kEndInverse = "\x1B[27m", kRed = "\x1B[31m",
                              kGreen = "\x1B[32m", kMagenta = "\x1B[35m", kCyan = "\x1B[36m";

/// Whether text can go to a terminal as it is. It has no branch, so that it is vectorized.
bool isPrintable(llvm::StringRef text) {
  uint8_t highest = 0;
  for (char c : text)
    highest = std::max(highest, static_cast<uint8_t>(c == '\n' ? 0 : c - ' '));
  return highest <= '~' - ' ';
}

/// A right-aligned line number and a space. Lines come in order, so it mostly counts up.
class NumberColumn {
public:
  static constexpr size_t kRoom = 16;

  explicit NumberColumn(size_t width) : width(width) { digits.fill(' '); }

  char *print(uint32_t line, char *to) {
    if (line == kNone)
      return std::fill_n(to, kRoom, ' ') - kRoom + width + 1;
    uint32_t tens = (line + 1) / 10;
    if (tens != std::exchange(shownTens, tens)) {
      digits.fill(' ');
      char *digit = &digits[width - 1];
      for (uint32_t rest = tens; rest > 0; rest /= 10)
        *--digit = static_cast<char>('0' + rest % 10);
    }
    std::memcpy(to, digits.data(), kRoom);
    to[width - 1] = static_cast<char>('0' + (line + 1) % 10);
    return to + width + 1;
  }

private:
  size_t width;
  uint32_t shownTens = 0;
  std::array<char, kRoom> digits;
};

class Printer {
public:
  Printer(const Diff &diff, llvm::raw_ostream &stream, const PrintOptions &options)
      : diff(diff), out(stream), options(options),
        beforeNumber(std::to_string(std::max(diff.document(Side::Before).lineCount(),
                                             diff.document(Side::After).lineCount()))
                         .size()),
        afterNumber(beforeNumber) {}

  void printSummary() {
    out << style(kBold) << terminalSafe(diff.summary()) << style(kPlain) << "\n";
  }

  void printHunk(RowRange hunk, llvm::StringRef heading) {
    out << "\n"
        << style(kCyan) << (heading.empty() ? "@@" : "@@ ") << heading << style(kPlain) << "\n";
    unify(diff, hunk, [&](Entry entry) { printEntry(entry); });
  }

private:
  llvm::StringRef style(llvm::StringRef escape) const { return options.colour ? escape : ""; }

  static char signOf(Entry entry) {
    bool old = entry.side == Side::Before;
    if (entry.change == Change::Moved)
      return entry.shared ? '~' : old ? '<' : '>';
    return entry.change == Change::None ? ' ' : old ? '-' : '+';
  }

  char *printNumbers(Entry entry, char *to) {
    if (!options.lineNumbers)
      return to;
    to = beforeNumber.print(lineOf(diff, entry, Side::Before), to);
    return afterNumber.print(lineOf(diff, entry, Side::After), to);
  }

  /// Whether the line needs no escapes. Many lines are checked at once, which is faster.
  bool isPlain(Side side, llvm::StringRef line) {
    constexpr size_t kAhead = 1024;
    const char *&checked = side == Side::Before ? beforeChecked : afterChecked;
    if (checked && line.end() <= checked)
      return true;
    llvm::StringRef all = diff.document(side).text();
    llvm::StringRef ahead = all.substr(line.begin() - all.begin(), line.size() + kAhead);
    if (!isPrintable(ahead))
      return isPrintable(line);
    checked = ahead.end();
    return true;
  }

  void printEntry(Entry entry) {
    constexpr size_t kMargin = 2 * NumberColumn::kRoom + 3;
    uint32_t line = diff.rows()[entry.row].on(entry.side).line;
    llvm::StringRef text = diff.document(entry.side).line(line);
    // Without colour, the marks matter only where something is folded: they keep the change in
    // view.
    if (!options.colour && ir::isShortLine(text) && isPlain(entry.side, text)) {
      char *to = printNumbers(entry, out.room(kMargin + text.size()));
      *to++ = signOf(entry);
      *to++ = ' ';
      to = llvm::copy(text, to);
      *to++ = '\n';
      return out.keep(to);
    }
    out << style(kDim);
    out.keep(printNumbers(entry, out.room(kMargin)));
    out << style(kPlain);
    if (entry.change != Change::None)
      out << style(entry.change == Change::Moved ? kMagenta
                   : entry.side == Side::Before  ? kRed
                                                 : kGreen);
    out << std::string{signOf(entry), ' '};
    MarkedLine marked = diff.markedLine(entry.row, entry.side);
    text = marked.text;
    size_t printed = 0;
    for (ir::Span span : marked.changed) {
      out << terminalSafe(text.slice(printed, span.begin)) << style(kInverse)
          << terminalSafe(span.in(text)) << style(kEndInverse);
      printed = span.end;
    }
    out << terminalSafe(text.substr(printed)) << style(kPlain) << "\n";
  }

  const Diff &diff;
  Spool out;
  const PrintOptions &options;
  NumberColumn beforeNumber, afterNumber;
  /// Each side's lines come in order, and are plain up to here.
  const char *beforeChecked = nullptr, *afterChecked = nullptr;
};

const char *nameOf(Change change) {
  static constexpr std::array kNames = {"unchanged", "moved", "modified", "removed", "added"};
  return kNames[static_cast<size_t>(change)];
}

nlohmann::json toJson(const Counts &counts) {
  return {{"added", counts.added},
          {"removed", counts.removed},
          {"modified", counts.modified},
          {"moved", counts.moved}};
}

nlohmann::json toJson(const Diff &diff, Entry entry) {
  nlohmann::json json = {{"change", nameOf(entry.change)},
                         {"text", terminalSafe(diff.markedLine(entry.row, entry.side).text)}};
  for (auto [side, key] : {std::pair(Side::Before, "before"), std::pair(Side::After, "after")}) {
    uint32_t line = lineOf(diff, entry, side);
    json[key] = line == kNone ? nlohmann::json() : nlohmann::json(line + 1);
  }
  return json;
}

} // namespace

void print(const Diff &diff, llvm::raw_ostream &out, const PrintOptions &options) {
  Printer printer(diff, out, options);
  printer.printSummary();
  Headings headings(diff);
  for (RowRange hunk : diff.hunks(options.context))
    printer.printHunk(hunk, headings.of(hunk));
}

nlohmann::json toJson(const Diff &diff, uint32_t context) {
  nlohmann::json json = toJson(diff.counts());
  json["summary"] = terminalSafe(diff.summary());
  nlohmann::json &ops = json["ops"] = nlohmann::json::array();
  for (const NameCounts &name : diff.countsByName()) {
    ops.push_back(toJson(name.counts));
    ops.back()["name"] = terminalSafe(name.name);
  }
  nlohmann::json &hunks = json["hunks"] = nlohmann::json::array();
  Headings headings(diff);
  for (RowRange hunk : diff.hunks(context)) {
    nlohmann::json lines = nlohmann::json::array();
    unify(diff, hunk, [&](Entry entry) { lines.push_back(toJson(diff, entry)); });
    hunks.push_back({{"symbol", headings.of(hunk)}, {"lines", std::move(lines)}});
  }
  return json;
}

} // namespace passlens::diff
