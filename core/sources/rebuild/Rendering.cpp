#include "core/sources/rebuild/Rendering.h"

#include "core/sources/log/Lines.h"
#include "core/worker/ScannedText.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral kUnknownText =
    "module {\n  // passlens: the log does not show the rest of this module\n}\n";
constexpr llvm::StringLiteral kUnplacedMark =
    "  // passlens: the log does not show where in the module this op lies\n";

constexpr size_t kPiecesBetweenReleases = 256;

struct Replacement {
  Slot slot;
  Piece piece;
};

class Renderer {
public:
  Renderer(const Stretch &stretch, uint32_t event)
      : module(stretch.start), file(*stretch.text->file) {
    std::vector<const Change *> newest(stretch.slots.size());
    for (const Change &change : stretch.changes)
      if (const Change *&held = newest[change.slot];
          change.event <= event && (!held || held->event <= change.event))
        held = &change;
    if (newest[0])
      module = newest[0]->piece.module;
    for (auto [slot, change] : llvm::drop_begin(llvm::zip_equal(stretch.slots, newest)))
      if (change)
        (slot.text.empty() ? unplaced : placed).push_back({slot, change->piece});
    std::ranges::sort(placed, std::less(), startOf);
    std::ranges::sort(unplaced, {}, [](const Replacement &each) { return each.slot.rank; });
    llvm::erase_if(unplaced, [&](const Replacement &each) {
      return each.piece.text.empty() || each.slot.text.begin() != module->op.text.begin();
    });
  }

  /// The present text of a part of the module's own text.
  StringRef render(StringRef part) {
    auto first = std::ranges::lower_bound(placed, part.begin(), std::less(), startOf);
    if (first == placed.end() || startOf(*first) >= part.end())
      return part;
    out.clear();
    write({part, module}, part.begin(), 0, 0);
    return out;
  }

  StringRef render(const Replacement &replacement) {
    out = module == &kUnknownModule ? "" : kUnplacedMark.str();
    place(replacement.piece, "  ", 0);
    return out;
  }

  const ModuleText *module;
  std::vector<Replacement> unplaced;

private:
  static const char *startOf(const Replacement &each) { return each.slot.text.begin(); }

  /// Writes `piece`, with the replacements that start at `from` or later.
  void write(Piece piece, const char *from, int shift, unsigned depth) {
    StringRef rest = piece.text;
    for (auto next = std::ranges::lower_bound(placed, from, std::less(), startOf);
         next != placed.end() && startOf(*next) < rest.end() && depth <= kMaxNesting; ++next) {
      StringRef old = next->slot.text;
      if (old.begin() < rest.begin() || old.end() > rest.end())
        continue;
      copy({between(rest.begin(), old.begin()), piece.module}, shift);
      place(next->piece, old, depth + 1, shift);
      rest = between(old.end(), rest.end());
    }
    copy({rest, piece.module}, shift);
  }

  /// Writes `piece` as deep as `old` lies, and with the name spelled as it is there.
  void place(Piece piece, StringRef old, unsigned depth, int shift = 0) {
    if (piece.text.empty())
      return;
    // The dumps lie all over the log, and the system maps far more than we read around each.
    if (++piecesPlaced % kPiecesBetweenReleases == 0)
      file.release();
    size_t start = out.size(), indent = std::max<int>(0, indentOf(old) + shift);
    write(piece, piece.text.begin() + 1, indent - indentOf(piece.text), depth);
    PrintedOp wanted = PrintedOp::read(firstLine(old), 1), given = PrintedOp::read(piece.text, 1);
    if (wanted.name != given.name && !wanted.isGeneric() && !given.isGeneric() &&
        wanted.isNamedAs(given))
      out.replace(start + indent, given.name.size(), wanted.name);
  }

  void copy(Piece piece, int shift) {
    StringRef text = piece.text;
    std::string respelled;
    if (piece.module != module) {
      auto theirs = aliases.of(piece.module), ours = aliases.of(module);
      if (theirs && !(ours && ours->sameAs(*theirs)))
        text = respelled = theirs->expand(text);
      if (ours)
        text = respelled = ours->abbreviate(text);
    }
    while (!text.empty()) {
      StringRef line = takeLine(text);
      if (shift > 0 && !line.empty())
        out.append(shift, ' ');
      out += line.drop_front(shift < 0 ? std::min<size_t>(-shift, indentOf(line)) : 0);
      out += '\n';
    }
  }

  const MappedFile &file;
  size_t piecesPlaced = 0;
  std::vector<Replacement> placed;
  AliasCache aliases;
  std::string out;
};

class MemoryStore : public BlobStore {
public:
  explicit MemoryStore(std::vector<std::string> blobs) : blobs(std::move(blobs)) {}

  llvm::Error read(BlobId blob, std::string &appendTo) const override {
    appendTo += blobs[blob - 1];
    return llvm::Error::success();
  }

private:
  std::vector<std::string> blobs;
};

/// Cuts a module into units, as the recorder does.
class UnitCutter {
public:
  std::shared_ptr<const Snapshot> cut(Renderer &renderer) {
    const ModuleText &module = *renderer.module;
    if (module.op.name.empty())
      return cut(module.op.text);
    auto [moreAliases, resources] = splitResources(module.below);
    aliases = AliasTable((module.above + moreAliases).str(), builder);
    add(UnitKind::Aliases, module.above);

    StringRef rest = module.op.text;
    add(UnitKind::Header, takeWholeLine(rest), module.op);
    for (const PrintedOp &child : childrenOf(module.op)) {
      add(UnitKind::Frame, between(rest.begin(), child.text.begin()));
      add(UnitKind::Op, renderer.render(child.text), child);
      rest = between(child.text.end(), rest.end());
    }
    StringRef closing = lastLine(rest), inside = rest.drop_back(closing.size());
    add(&module == &kUnknownModule ? UnitKind::Unknown : UnitKind::Frame, inside);
    for (const Replacement &replacement : renderer.unplaced) {
      StringRef text = renderer.render(replacement);
      if (text.starts_with(kUnplacedMark))
        add(UnitKind::Unknown, takeWholeLine(text));
      add(UnitKind::Op, text, PrintedOp::read(text, 0));
    }
    add(UnitKind::Frame, closing);
    add(UnitKind::Aliases, moreAliases);
    addResources(resources);
    return finish();
  }

  std::shared_ptr<const Snapshot> cut(StringRef text) {
    add(UnitKind::Text, text);
    return finish();
  }

private:
  std::shared_ptr<const Snapshot> finish() {
    StepEvent event;
    builder.moveNewsTo(event);
    return std::make_shared<Snapshot>(std::move(units),
                                      std::make_shared<MemoryStore>(std::move(event.newBlobs)));
  }

  static StringRef takeWholeLine(StringRef &text) {
    const char *start = takeLine(text).begin();
    return between(start, text.begin());
  }

  void addResources(StringRef rest) {
    while (!rest.empty()) {
      StringRef line = takeWholeLine(rest);
      auto [key, value] = line.ltrim().split(": ");
      bool isEntry = value.starts_with("\"0x");
      add(isEntry ? UnitKind::Resource : UnitKind::Frame, line,
          {.symbol = isEntry ? key.trim('"') : ""});
    }
  }

  void add(UnitKind kind, StringRef text, const PrintedOp &op = {}) {
    if (text.empty())
      return;
    Unit unit = scanText(text, aliases, builder).store(kind, builder);
    unit.opName = op.fullName();
    unit.symbol = op.symbol;
    units.push_back(std::make_shared<Unit>(std::move(unit)));
  }

  EventBuilder builder;
  AliasTable aliases;
  std::vector<Snapshot::UnitPtr> units;
};

} // namespace

const ModuleText kUnknownModule{kUnknownText.take_front(0),
                                {kUnknownText, kUnknownText.take_front(6), {}, 3},
                                kUnknownText.take_back(0)};

std::shared_ptr<const Snapshot> snapshotOfText(StringRef text) { return UnitCutter().cut(text); }

llvm::Expected<std::shared_ptr<const Snapshot>> Stretch::snapshot(uint32_t event,
                                                                  uint64_t key) const {
  // Enough for both sides of a diff and the step that comes next.
  constexpr size_t kKept = 3;
  std::lock_guard lock(text->mutex);
  for (const auto &[recentKey, snapshot] : text->recent)
    if (recentKey == key)
      return snapshot;

  if (llvm::Error error = text->file->check())
    return error;
  Renderer renderer(*this, event);
  std::shared_ptr<const Snapshot> snapshot = UnitCutter().cut(renderer);
  if (llvm::Error error = text->file->check())
    return error;
  // Letting go after each small one would have a walk over the steps fault the same pages in again.
  constexpr uint64_t kReleaseAfterBytes = 4 << 20;
  text->unreleasedBytes += snapshot->byteCount();
  if (text->unreleasedBytes > kReleaseAfterBytes) {
    text->file->release();
    text->unreleasedBytes = 0;
  }
  if (text->recent.size() == kKept)
    text->recent.pop_front();
  text->recent.emplace_back(key, snapshot);
  return snapshot;
}

} // namespace passlens::logs
