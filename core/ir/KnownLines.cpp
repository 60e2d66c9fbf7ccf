#include "core/ir/StructureReader.h"
#include "core/ir/Syntax.h"

#include "llvm/Support/Endian.h"

#include <bit>

namespace passlens::ir {
namespace {

constexpr size_t kLongestLine = 2000;
constexpr size_t kWord = sizeof(uint64_t);

/// The top bit of each byte of `word` that is `c`. Only the lowest of them is certain.
uint64_t bytesEqualTo(uint64_t word, char c) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  uint64_t differences = word ^ (kOnes * c);
  return (differences - kOnes) & ~differences & (kOnes << 7);
}

bool isValue(const Ref &ref) {
  return ref.kind == RefKind::ValueUse || ref.kind == RefKind::ValueDefinition;
}

/// Whether an op starts at these tokens however they are indented.
bool surelyStartsOp(Lexer lexer) {
  Token first = lexer.next();
  llvm::StringRef word = lexer.spelling(first);
  if (first.kind == TokenKind::String)
    return lexer.punctuation(lexer.next()) == '(';
  return first.kind == TokenKind::Word && (word.contains('.') || isShortOpName(word));
}

} // namespace

/// Fills in `scanned`, and gives the start of the next line; or 0 if the line cannot be known.
size_t StructureReader::scanLine(size_t begin, uint64_t hash) {
  const char *bytes = text.data();
  size_t limit = std::min(begin + kLongestLine, text.size() - kWord);
  uint32_t count = 0;
  scanned.hash = 0;
  for (size_t at = begin; at < limit;) {
    uint64_t word = llvm::support::endian::read64le(bytes + at);
    uint64_t stops = bytesEqualTo(word, '%') | bytesEqualTo(word, '\n');
    if (stops == 0) {
      hash = mixHash(hash, word);
      at += kWord;
      continue;
    }
    hash = mixHash(hash, word & (stops ^ (stops - 1)));
    at += std::countr_zero(stops) / 8;
    if (bytes[at] == '\n') {
      scanned.hash = hash | 1;
      scanned.count = count;
      return at + 1;
    }
    auto [id, end] = names.read(at);
    if (end == at + 1 || count == scanned.names.size())
      break;
    uint32_t element = 0;
    if (hasElement(text, end)) [[unlikely]] {
      size_t digits = end + 1;
      end = endOfDigits(text, digits);
      element = parseElement(text.slice(digits, end));
    }
    scanned.names[count++] = {static_cast<uint32_t>(at), end, id, element};
    at = end;
  }
  return 0;
}

/// Called at the end of the line that `scanned` describes, which was read token by token.
void StructureReader::rememberLine() {
  uint64_t hash = std::exchange(scanned.hash, 0);
  const Statement &statement = current();
  if (hash == 0 || statement.kind != StatementKind::Op || statement.id != scannedOp ||
      statement.brackets.depth() > 0 || expectsMore() || statement.lastRegion != kNone ||
      statement.locationDepth != kNone)
    return;
  const Op &op = document.ops[statement.id];
  Span whole = document.lineSpan(op.firstLine);
  auto refs =
      llvm::ArrayRef(document.refs).drop_front(std::min<size_t>(op.firstRef, document.refs.size()));
  bool hasResults = !refs.empty() && refs.front().kind == RefKind::ValueDefinition;
  llvm::StringRef last = statement.last.in(text);
  // After `loc` or a symbol the reader looks ahead, into the next line.
  if (!op.symbol.empty() || last == "loc" || last.starts_with('@') ||
      !text.slice(whole.begin, op.text.begin).ltrim(" \t").empty() ||
      !(hasResults || surelyStartsOp(Lexer(text, op.text.begin))) ||
      (!laterDefinitions.empty() && laterDefinitions.back().first >= op.firstRef))
    return;
  // A `%` in a string or a comment starts no name, and what follows it must not be left out.
  if (llvm::count_if(refs, isValue) != scanned.count)
    return;
  const LineNames::Name *name = scanned.names.data();
  for (const Ref &ref : refs)
    if (isValue(ref) && ref.text.begin != (name++)->begin)
      return;

  auto narrow = [](size_t size) { return static_cast<uint16_t>(size); };
  knownLines[(hash >> 1) & (knownLines.size() - 1)] = {
      .hash = hash,
      .opName = op.name,
      .content = statement.content,
      .location = statement.location,
      .fingerprint = statement.content.value(),
      .locationFingerprint = statement.location.value(),
      .firstRef = static_cast<uint32_t>(knownRefs.size()),
      .refCount = narrow(refs.size()),
      .indentation = narrow(statement.indentation),
      .trail = narrow(lexer.offset() - statement.last.end),
      .lastSize = narrow(last.starts_with('%') ? 0 : last.size()),
      .mayNameSymbol = statement.mayNameSymbol,
      .surelyDefinesSymbol = statement.surelyDefinesSymbol};
  size_t end = whole.begin;
  for (const Ref &ref : refs) {
    bool defines = ref.kind == RefKind::ValueDefinition;
    knownRefs.push_back({narrow(ref.text.begin - end), narrow(isValue(ref) ? 0 : ref.text.size()),
                         ref.kind, defines ? document.values[ref.target].position : ref.target,
                         ref.element});
    end = ref.text.end;
  }
}

/// Enters the op of a line as finished.
void StructureReader::repeatLine(const KnownLine &known, Span whole) {
  OpId id = document.ops.size();
  Op &op = addOp({whole.begin + known.indentation, whole.end - known.trail});
  op.name = known.opName;
  op.fingerprint = known.fingerprint;
  op.locationFingerprint = known.locationFingerprint;
  op.lastLine = line;
  op.subtreeEnd = id + 1;
  if (known.refCount == 0)
    return;
  RefId next = op.firstRef = document.refs.size();
  const LineNames::Name *name = scanned.names.data();
  size_t end = whole.begin;
  for (const KnownRef &model : llvm::ArrayRef(knownRefs.data() + known.firstRef, known.refCount)) {
    size_t begin = end + model.gap;
    bool isUse = model.kind == RefKind::ValueUse;
    end = model.size == 0 ? name->end : begin + model.size;
    Ref &ref = document.refs.emplace_back();
    ref.text.begin = begin;
    ref.text.end = end;
    ref.op = id;
    ref.target = isUse ? name->id : model.target;
    ref.element = isUse ? name->element : model.element;
    ref.kind = model.kind;
    ref.next = ++next;
    if (model.kind == RefKind::ValueDefinition)
      declare(ref, name->id, model.target, ValueKind::Result);
    name += model.size == 0 ? 1 : 0;
  }
  document.refs.back().next = kNone;
}

/// Makes the last op that was repeated the open statement, as the next line may continue it.
void StructureReader::reopen(const KnownLine &known) {
  const Op &op = document.ops.back();
  Statement &statement = current();
  statement.kind = StatementKind::Op;
  statement.id = document.ops.size() - 1;
  statement.indentation = known.indentation;
  statement.content = known.content;
  statement.location = known.location;
  statement.last = known.lastSize == 0 ? Span(document.refs.back().text)
                                       : Span{op.text.end - known.lastSize, op.text.end};
  statement.lastLine = op.lastLine;
  statement.lastRef = known.refCount == 0 ? kNone : document.refs.size() - 1;
  statement.mayNameSymbol = known.mayNameSymbol;
  statement.surelyDefinesSymbol = known.surelyDefinesSymbol;
  lastRead = statement.last;
}

/// Called at the start of a line. Reads on for as long as the lines are known.
void StructureReader::readKnownLines() {
  rememberLine();
  if (knownLines.empty() || !inRegion() || inResources || current().brackets.depth() > 0 ||
      expectsMore())
    return;
  // Aliases can be defined anew, and `return` is named after its parent.
  const Op &parent = document.ops[document.regions[scopes.back().region].op];
  uint64_t surroundings = 2 * document.definitions.size() + (parent.name == "func.func" ? 1 : 0);
  uint32_t endLine = skipped.empty() ? kNone : skipped.front().firstLine;
  size_t begin = lexer.offset();
  const KnownLine *last = nullptr;
  for (; line < endLine; ++line) {
    size_t end = scanLine(begin, surroundings);
    const KnownLine &known = knownLines[(scanned.hash >> 1) & (knownLines.size() - 1)];
    if (end == 0 || known.hash != scanned.hash)
      break;
    if (!last)
      finishStatement();
    repeatLine(known, {begin, end});
    scanned.hash = 0;
    last = &known;
    begin = end;
  }
  scannedOp = document.ops.size();
  if (!last)
    return;
  reopen(*last);
  lexer = Lexer(text, begin);
}

} // namespace passlens::ir
