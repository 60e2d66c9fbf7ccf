#include "core/diff/Output.h"

#include "core/ir/Folding.h"
#include "core/ir/SymbolTable.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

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
std::vector<Entry> unify(const Diff &diff, RowRange hunk) {
  std::vector<Entry> entries;
  llvm::ArrayRef<Row> rows = diff.rows();
  for (uint32_t row = hunk.begin; row < hunk.end;) {
    if (isShared(diff, rows[row])) {
      Side side = rows[row].after.line == kNone ? Side::Before : Side::After;
      entries.push_back({row, side, rows[row].on(side).change, true});
      ++row;
      continue;
    }
    uint32_t end = row;
    while (end < hunk.end && !isShared(diff, rows[end]))
      ++end;
    for (Side side : {Side::Before, Side::After})
      for (uint32_t index = row; index < end; ++index)
        if (rows[index].on(side).line != kNone)
          entries.push_back({index, side, rows[index].on(side).change, false});
    row = end;
  }
  return entries;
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
  explicit Headings(const Diff &diff)
      : diff(diff), before(diff.document(Side::Before)), after(diff.document(Side::After)) {}

  std::string of(RowRange hunk) const {
    const Row &row = *llvm::find_if(diff.rows().drop_front(hunk.begin),
                                    [](const Row &candidate) { return candidate.changed(); });
    Side side = row.after.line == kNone ? Side::Before : Side::After;
    const ir::SymbolTable &symbols = side == Side::Before ? before : after;
    ir::OpId op = diff.document(side).opAtLine(row.on(side).line);
    const ir::OutlineEntry *entry = op == kNone ? nullptr : symbols.entryAround(op);
    return entry ? terminalSafe(symbols.pathOf(*entry)) : "";
  }

private:
  const Diff &diff;
  ir::SymbolTable before;
  ir::SymbolTable after;
};

constexpr llvm::StringLiteral kPlain = "\x1B[0m", kBold = "\x1B[1m", kDim = "\x1B[2m",
                              kInverse = "\x1B[7m", kEndInverse = "\x1B[27m", kRed = "\x1B[31m",
                              kGreen = "\x1B[32m", kMagenta = "\x1B[35m", kCyan = "\x1B[36m";

class Printer {
public:
  Printer(const Diff &diff, llvm::raw_ostream &out, bool colour)
      : diff(diff), out(out), colour(colour),
        width(std::to_string(std::max(diff.document(Side::Before).lineCount(),
                                      diff.document(Side::After).lineCount()))
                  .size()) {}

  void printSummary() {
    out << style(kBold) << terminalSafe(diff.summary()) << style(kPlain) << '\n';
  }

  void printHunk(RowRange hunk, llvm::StringRef heading) {
    out << '\n'
        << style(kCyan) << "@@" << (heading.empty() ? "" : " ") << heading << style(kPlain) << '\n';
    for (Entry entry : unify(diff, hunk))
      printEntry(entry);
  }

private:
  llvm::StringRef style(llvm::StringRef escape) const { return colour ? escape : ""; }

  void printNumber(uint32_t line) {
    std::array<char, 12> column;
    column.fill(' ');
    char *digit = &column[width];
    // kNone wraps to 0, and stays blank.
    for (uint32_t rest = line + 1; rest > 0; rest /= 10)
      *--digit = static_cast<char>('0' + rest % 10);
    out.write(column.data(), width + 1);
  }

  void printEntry(Entry entry) {
    out << style(kDim);
    for (Side side : {Side::Before, Side::After})
      printNumber(lineOf(diff, entry, side));
    out << style(kPlain);
    bool old = entry.side == Side::Before;
    if (entry.change == Change::None)
      out << ' ';
    else if (entry.change == Change::Moved)
      out << style(kMagenta) << (entry.shared ? '~' : old ? '<' : '>');
    else
      out << style(old ? kRed : kGreen) << (old ? '-' : '+');
    out << ' ';
    if (!colour) {
      uint32_t line = diff.rows()[entry.row].on(entry.side).line;
      llvm::StringRef text = diff.document(entry.side).line(line);
      // Only where something is folded do the marks matter: they keep the change in view.
      if (ir::isShortLine(text)) {
        out << terminalSafe(text) << '\n';
        return;
      }
    }
    MarkedLine marked = diff.markedLine(entry.row, entry.side);
    llvm::StringRef text = marked.text;
    size_t printed = 0;
    for (ir::Span span : marked.changed) {
      out << terminalSafe(text.slice(printed, span.begin)) << style(kInverse)
          << terminalSafe(span.in(text)) << style(kEndInverse);
      printed = span.end;
    }
    out << terminalSafe(text.substr(printed)) << style(kPlain) << '\n';
  }

  const Diff &diff;
  llvm::raw_ostream &out;
  bool colour;
  unsigned width;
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
  Printer printer(diff, out, options.colour);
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
    for (Entry entry : unify(diff, hunk))
      lines.push_back(toJson(diff, entry));
    hunks.push_back({{"symbol", headings.of(hunk)}, {"lines", std::move(lines)}});
  }
  return json;
}

} // namespace passlens::diff
