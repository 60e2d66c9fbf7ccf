#include "core/notes/Notes.h"

#include "core/ir/Document.h"
#include "core/ir/Folding.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

#include <random>

namespace passlens {
namespace {

/// `cse`, `cse#2` and so on, as `--step` takes them.
std::vector<std::string> nameSteps(StepRange steps) {
  llvm::StringMap<size_t> runs;
  std::vector<std::string> names;
  for (const auto &step : steps) {
    size_t run = ++runs[step->pass.label()];
    names.push_back(step->pass.label() + (run > 1 ? "#" + std::to_string(run) : ""));
  }
  return names;
}

std::string quoteLine(llvm::StringRef line) { return ir::foldLine(line.trim()); }

std::string withoutValueNames(llvm::StringRef line) {
  std::string rest;
  ir::Lexer lexer(line);
  for (ir::Token token = lexer.next(); token.kind != ir::TokenKind::End; token = lexer.next())
    rest += token.kind == ir::TokenKind::Value ? "%" : lexer.spelling(token);
  return rest;
}

/// Finds the lines that notes quote in the text of one step.
class LineFinder {
public:
  explicit LineFinder(const Step &step)
      : text(llvm::expectedToOptional(step.text(Literals::Folded)).value_or("")) {
    llvm::StringRef(text).split(lines, '\n');
  }

  std::optional<uint32_t> find(const Note &note) {
    if (note.line && *note.line < lines.size() && quoteLine(lines[*note.line]) == note.op)
      return note.line;
    if (byText.empty())
      for (auto [index, line] : llvm::enumerate(lines)) {
        std::string quoted = quoteLine(line);
        byText[quoted].push_back(index);
        byShape[withoutValueNames(quoted)].push_back(index);
      }
    // Among several that look alike, a guess could put the note on the wrong op.
    for (const auto *found : {&byText[note.op], &byShape[withoutValueNames(note.op)]})
      if (found->size() == 1)
        return found->front();
    return std::nullopt;
  }

private:
  std::string text;
  llvm::SmallVector<llvm::StringRef, 0> lines;
  llvm::StringMap<llvm::SmallVector<uint32_t, 1>> byText, byShape;
};

llvm::Error attachToOp(Note &note, const Step &step, uint32_t line) {
  auto read = step.snapshot();
  if (!read)
    return read.takeError();
  const Snapshot &snapshot = **read;
  if (line >= snapshot.lineCount())
    return makeError("there is no line {0} in step {1}: the last is {2}", uint64_t{line} + 1,
                     step.index, snapshot.lineCount());
  size_t unit = snapshot.unitAt(line), above = snapshot.linesBefore(unit);
  auto text = snapshot.text(*snapshot.units()[unit], Literals::Folded);
  if (!text)
    return text.takeError();
  ir::DocumentPtr document = ir::Document::read(std::move(*text));
  if (line - above >= document->lineCount() || document->line(line - above).trim().empty())
    return makeError("line {0} of step {1} is empty; choose a line with an op", line + 1,
                     step.index);
  ir::OpId op = document->opAtLine(line - above);
  uint32_t first = op == ir::kNone ? line - above : document->ops[op].firstLine;
  note.line = above + first;
  note.op = quoteLine(document->line(first));
  return llvm::Error::success();
}

/// The time makes a later note sort later; the rest keeps two writers apart.
int64_t makeId() {
  using namespace std::chrono;
  int64_t now = duration_cast<microseconds>(system_clock::now().time_since_epoch()).count();
  return now << 10 | (std::random_device()() & 0x3FF);
}

} // namespace

llvm::Expected<std::string> cleanNoteText(std::string text) {
  if (text.size() > kMostNoteBytes)
    return makeError("a note holds at most {0} KiB; shorten or split it", kMostNoteBytes >> 10);
  return llvm::StringRef(decodeText(std::move(text))).trim().str();
}

llvm::Expected<Note> makeBookmark(StepRange steps, size_t step, std::optional<uint32_t> line) {
  Note note{.id = makeId(), .step = step, .pass = nameSteps(steps.take_front(step + 1)).back()};
  if (line)
    if (llvm::Error error = attachToOp(note, *steps[step], *line))
      return error;
  return note;
}

bool comesBefore(const Note &a, const Note &b) {
  return std::tie(a.step, a.line, a.isAdrift, a.id) < std::tie(b.step, b.line, b.isAdrift, b.id);
}

std::vector<Note> placeNotes(StepRange steps, llvm::ArrayRef<Note> notes) {
  if (notes.empty())
    return {};
  llvm::StringMap<size_t> indices;
  for (auto [index, name] : llvm::enumerate(nameSteps(steps)))
    indices.try_emplace(name, index);
  std::vector<Note> placed = notes;
  for (Note &note : placed) {
    auto found = indices.find(note.pass);
    note.isAdrift = found == indices.end();
    note.step = note.isAdrift ? std::min(note.step, steps.size() - 1) : found->second;
  }
  llvm::sort(placed, comesBefore);

  std::optional<LineFinder> finder;
  size_t read = 0;
  for (Note &note : placed) {
    if (note.isAdrift || note.op.empty()) {
      note.line.reset();
      continue;
    }
    if (std::exchange(read, note.step) != note.step || !finder)
      finder.emplace(*steps[note.step]);
    note.line = finder->find(note);
    note.isAdrift = !note.line;
  }
  llvm::sort(placed, comesBefore);
  return placed;
}

llvm::ArrayRef<Note> notesOn(llvm::ArrayRef<Note> notes, size_t first, size_t last) {
  return {llvm::partition_point(notes, [&](const Note &note) { return note.step < first; }),
          llvm::partition_point(notes, [&](const Note &note) { return note.step <= last; })};
}

std::string describePlace(const Note &note) {
  if (note.isAdrift)
    return llvm::formatv("{0}{1} (not found in this run; shown at step {2})",
                         note.op.empty() ? "" : "an op after ", note.pass, note.step);
  return llvm::formatv("step {0} ({1}){2}", note.step, note.pass,
                       note.line ? ", line " + std::to_string(*note.line + 1) : "");
}

nlohmann::json toJson(llvm::ArrayRef<Note> notes) {
  nlohmann::json list = nlohmann::json::array();
  for (const Note &note : notes)
    list.push_back({{"step", note.step},
                    {"pass", note.pass},
                    {"line", note.line ? nlohmann::json(*note.line + 1) : nlohmann::json()},
                    {"op", note.op.empty() ? nlohmann::json() : nlohmann::json(note.op)},
                    {"text", note.text},
                    {"adrift", note.isAdrift}});
  return list;
}

} // namespace passlens
