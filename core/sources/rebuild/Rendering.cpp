#include "core/sources/rebuild/Rendering.h"

#include "core/ir/Characters.h"
#include "core/sources/log/Lines.h"
#include "core/sources/rebuild/Distincts.h"

#include "llvm/ADT/Hashing.h"

#include <cstring>

namespace passlens::logs {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral kUnknownText =
    "module {\n  // passlens: the log does not show the rest of this module\n}\n";
constexpr llvm::StringLiteral kUnplacedMark =
    "  // passlens: the log does not show where in the module this op lies\n";

struct Replacement {
  Slot slot;
  Piece piece;
};

llvm::hash_code hashPlace(StringRef text) { return llvm::hash_combine(text.data(), text.size()); }

StringRef takeWholeLine(StringRef &text) {
  const char *start = takeLine(text).begin();
  return between(start, text.begin());
}

class Renderer {
public:
  Renderer(const ModuleState &state, AliasCache &aliases)
      : module(&state.module()), aliases(aliases) {
    const Stretch &stretch = *state.stretch;
    std::vector<const Change *> newest(stretch.slots.size());
    for (const Change &change : stretch.changes)
      if (const Change *&held = newest[change.slot];
          change.event <= state.event && (!held || held->event <= change.event))
        held = &change;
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
    out.clear();
    place(replacement.piece, {"  ", module}, 0);
    return out;
  }

  /// A hash of the places in the log that write() would put together.
  llvm::hash_code provenance(StringRef text, const char *from, unsigned depth = 0) const {
    llvm::hash_code hash = hashPlace(text);
    forEachReplacement(text, from, depth, [&](StringRef old, Piece piece) {
      hash = llvm::hash_combine(hash, hashPlace(old), piece.module);
      if (!piece.text.empty())
        hash = llvm::hash_combine(hash, provenance(piece.text, piece.text.begin() + 1, depth + 1));
    });
    return hash;
  }

  const ModuleText *module;
  std::vector<Replacement> unplaced;

private:
  static const char *startOf(const Replacement &each) { return each.slot.text.begin(); }

  /// Visits the outermost replacements in `text` that start at `from` or later.
  void forEachReplacement(StringRef text, const char *from, unsigned depth,
                          llvm::function_ref<void(StringRef old, Piece piece)> visit) const {
    const char *done = text.begin();
    for (auto next = std::ranges::lower_bound(placed, from, std::less(), startOf);
         next != placed.end() && startOf(*next) < text.end() && depth <= kMaxNesting; ++next) {
      StringRef old = next->slot.text;
      if (old.begin() < done || old.end() > text.end())
        continue;
      visit(old, next->piece);
      done = old.end();
    }
  }

  /// Writes `piece`, with the replacements that start at `from` or later.
  void write(Piece piece, const char *from, int shift, unsigned depth) {
    const char *done = piece.text.begin();
    forEachReplacement(piece.text, from, depth, [&](StringRef old, Piece newer) {
      copy({between(done, old.begin()), piece.module}, shift);
      place(newer, {old, piece.module}, depth + 1, shift);
      done = old.end();
    });
    copy({between(done, piece.text.end()), piece.module}, shift);
  }

  /// Writes `piece` as deep as `old` lies, and with the name spelled as it is there.
  void place(Piece piece, Piece replaced, unsigned depth, int shift = 0) {
    if (piece.text.empty())
      return;
    StringRef old = replaced.text;
    size_t start = out.size(), indent = std::max<int>(0, indentOf(old) + shift);
    write(piece, piece.text.begin() + 1, indent - indentOf(piece.text), depth);
    PrintedOp wanted = PrintedOp::read(firstLine(old), 1), given = PrintedOp::read(piece.text, 1);
    if (wanted.name != given.name && !wanted.isGeneric() && !given.isGeneric() &&
        wanted.isNamedAs(given))
      out.replace(start + indent, given.name.size(), wanted.name);
    if (piece.module != module && hasDistincts(StringRef(out).substr(start)))
      renumber(start, replaced);
  }

  static bool hasDistincts(StringRef text) {
    return memmem(text.data(), text.size(), ir::kDistinctOpening.data(),
                  ir::kDistinctOpening.size()) != nullptr;
  }

  /// Numbers what was written from `start` on as the text around it is numbered.
  void renumber(size_t start, Piece replaced) {
    auto theirs = aliases.of(replaced.module);
    std::string text = renumberDistincts(
        StringRef(out).substr(start), theirs ? theirs->expand(replaced.text) : replaced.text.str());
    out.resize(start);
    out += theirs && replaced.module == module ? theirs->abbreviate(text) : text;
  }

  void copy(Piece piece, int shift) {
    StringRef text = piece.text;
    std::string respelled;
    if (piece.module != module) {
      auto theirs = aliases.of(piece.module), ours = aliases.of(module);
      if (theirs && !(ours && ours->sameAs(*theirs)))
        text = respelled = theirs->expand(text);
      // An alias fits a distinct attribute only once that has its number.
      if (ours && !hasDistincts(text))
        text = respelled = ours->abbreviate(text);
    }
    if (!shift && text.ends_with('\n'))
      out += std::exchange(text, {});
    while (!text.empty()) {
      StringRef line = takeLine(text);
      if (shift > 0 && !line.empty())
        out.append(shift, ' ');
      out += line.drop_front(shift < 0 ? std::min<size_t>(-shift, indentOf(line)) : 0);
      out += '\n';
    }
  }

  AliasCache &aliases;
  std::vector<Replacement> placed;
  std::string out;
};

} // namespace

const ModuleText kUnknownModule{kUnknownText.take_front(0),
                                {kUnknownText, kUnknownText.take_front(6), {}, 3},
                                kUnknownText.take_back(0)};

const ModuleText &ModuleState::module() const {
  const Change *newest = nullptr;
  for (const Change &change : stretch->changes)
    if (!change.slot && change.event <= event && (!newest || newest->event <= change.event))
      newest = &change;
  return newest ? *newest->piece.module : *stretch->start;
}

void PartWalker::walk(const ModuleState &state,
                      llvm::function_ref<void(const ModulePart &)> visit) {
  Renderer renderer(state, aliases);
  const ModuleText &module = *renderer.module;
  auto visitText = [&](UnitKind kind, StringRef text, const PrintedOp &op = {}) {
    if (!text.empty())
      visit({kind, op, llvm::hash_combine(&module, hashPlace(text)), [&] { return text; }});
  };
  if (module.op.name.empty())
    return visitText(UnitKind::Text, module.op.text);
  if (std::exchange(outlined, &module) != &module)
    children = childrenOf(module.op);

  visitText(UnitKind::Aliases, module.above);
  StringRef rest = module.op.text;
  visitText(UnitKind::Header, takeWholeLine(rest), module.op);
  for (const PrintedOp &child : children) {
    visitText(UnitKind::Frame, between(rest.begin(), child.text.begin()));
    visit({UnitKind::Op, child,
           llvm::hash_combine(&module, renderer.provenance(child.text, child.text.begin())),
           [&] { return renderer.render(child.text); }});
    rest = between(child.text.end(), rest.end());
  }
  StringRef closing = lastLine(rest);
  visitText(&module == &kUnknownModule ? UnitKind::Unknown : UnitKind::Frame,
            rest.drop_back(closing.size()));
  for (const Replacement &replacement : renderer.unplaced) {
    if (&module != &kUnknownModule)
      visitText(UnitKind::Unknown, kUnplacedMark);
    StringRef text = replacement.piece.text;
    visit({UnitKind::Op, PrintedOp::read(text, 0),
           llvm::hash_combine(&module, renderer.provenance(text, text.begin() + 1)),
           [&] { return renderer.render(replacement); }});
  }
  visitText(UnitKind::Frame, closing);

  auto [moreAliases, resources] = splitResources(module.below);
  visitText(UnitKind::Aliases, moreAliases);
  while (!resources.empty()) {
    StringRef line = takeWholeLine(resources);
    auto [key, bytes] = resourceOn(line);
    visitText(bytes.empty() ? UnitKind::Frame : UnitKind::Resource, line, {.symbol = key});
  }
}

} // namespace passlens::logs
