#include "core/sources/log/Scanner.h"

#include "core/sources/log/Cleaning.h"
#include "core/sources/log/Indentation.h"
#include "core/sources/log/Lines.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

constexpr size_t kStride = 1 << 20, kWriteBuffer = 256 << 10, kMaxKnownHeaders = 4096;
constexpr size_t kBytesBetweenReleases = 32 << 20;

bool endsInMidLine(StringRef body) {
  StringRef last = lastLine(body);
  return !last.ends_with('\n') && last.count('(') > last.count(')');
}

bool endsInFence(StringRef text) {
  text.consume_back("\n");
  return text.ends_with(kFence);
}

} // namespace

Scanner::Scanner(std::shared_ptr<MappedFile> file) : rebuilder(std::make_shared<LogText>()) {
  text->file = std::move(file);
}

llvm::Expected<StringRef>
Scanner::keep(llvm::function_ref<void(llvm::function_ref<void(StringRef)>)> write) {
  if (!text->cleaned)
    if (llvm::Error error = MappedFile::temporary().moveInto(text->cleaned))
      return error;
  MappedFile &file = *text->cleaned;
  size_t begin = file.text().size();
  std::string buffer;
  llvm::Error failure = llvm::Error::success();
  auto store = [&](StringRef bytes) {
    if (!failure)
      failure = file.append(bytes);
  };
  write([&](StringRef bytes) {
    if (buffer.size() + bytes.size() > kWriteBuffer)
      store(std::exchange(buffer, {}));
    if (bytes.size() > kWriteBuffer)
      store(bytes);
    else
      buffer += bytes;
  });
  store(buffer);
  if (failure)
    return failure;
  return file.text().substr(begin);
}

llvm::Error Scanner::clean(StringRef &part) {
  bool isEscaped = current && isHtmlEscaped(part), dropsBlanks = current && isDoubleSpaced(part);
  bool expectsBlank = true;
  return keep([&](auto write) {
           forEachCleanLine(part, prefix, [&](StringRef line) {
             bool isFiller = dropsBlanks && expectsBlank && line.empty();
             expectsBlank = !isFiller;
             if (isFiller)
               return;
             std::string plain;
             if (isEscaped)
               line = plain = withoutHtmlEscapes(line);
             if (current && line.contains(kNoBreakSpace))
               line = plain = withoutNoBreakSpaces(line);
             if (line != kFence)
               line.consume_back(kFence);
             write(isPadded ? line.rtrim(" \t") : line);
             write("\n");
           });
         })
      .moveInto(part);
}

llvm::Error Scanner::readBody(StringRef &body, Dump &dump) {
  if (prefix.empty() && !isPadded && !firstLine(body.take_front(4096)).ends_with('\r') &&
      !isDoubleSpaced(body) && !isHtmlEscaped(body)) {
    // Colours between the dumps are common, and no reason to copy one.
    dump = readDump(body);
    bool isPlain = dump.hasOp() && !dump.isCut && dump.lead.empty() && dump.blankLinesAfter &&
                   dump.strayLines.empty();
    if (isPlain
            ? !hasColoursOrReturns(dump.whole()) && !endsInFence(dump.whole())
            : !hasColoursOrReturns(body) && !body.contains(kNoBreakSpace) && !body.contains(kFence))
      return llvm::Error::success();
  }
  if (llvm::Error error = clean(body))
    return error;
  dump = readDump(body);
  return llvm::Error::success();
}

llvm::Error Scanner::restoreIndentation(StringRef body, Dump &dump) {
  if (llvm::Error error = keep([&](auto write) { reindent(body, write); }).moveInto(body))
    return error;
  // If the brackets do not close, the lines were not IR.
  if (Dump restored = readDump(body); !restored.isCut)
    dump = std::move(restored);
  return llvm::Error::success();
}

llvm::Error Scanner::findDump(StringRef body) {
  if (llvm::Error error = readBody(body, found))
    return error;
  bool isForeign = hasForeignIndentation(found.op);
  // The ops in a container are known by where their text lies, so each needs its own.
  bool isBare = !isForeign && found.op.text.begin() == body.begin() && found.below.empty() &&
                found.tail.empty() && found.strayLines.empty() && !found.op.isContainer();
  repeatable = isBare ? body : StringRef();
  return isForeign ? restoreIndentation(body, found) : llvm::Error::success();
}

llvm::Error Scanner::takePreamble() {
  StringRef rest = std::exchange(preamble, {});
  if (!rest.empty() && (!prefix.empty() || hasColoursOrReturns(rest.take_front(4096))))
    if (llvm::Error error = clean(rest))
      return error;
  size_t length = dumps ? 0 : lengthOfDumpEnd(rest);
  if (Dump whole = readDump(rest.take_front(length));
      length && !(whole.hasOp() && (whole.lead.empty() || whole.above.empty()))) {
    rebuilder.remark(RemarkKind::CutAtStart);
    rebuilder.remark(RemarkKind::Output, rest.take_front(length));
    rest = rest.drop_front(length);
  }
  rebuilder.addMessages(rest);
  return llvm::Error::success();
}

llvm::Error Scanner::takeSection(size_t end, bool isLast, const Rebuilder::Place *place) {
  StringRef body = text->file->text().slice(std::exchange(start, end), end);
  StringRef line = std::exchange(headerLine, {});
  if (line.empty()) {
    preamble = body;
    return dumps || isLast ? takePreamble() : llvm::Error::success();
  }

  body = body.drop_front(line.size());
  body.consume_front("\r");
  body.consume_front("\n");
  const Header &header = current->header;
  // Two pass managers can print at once. The pass still gets its step, from its After dump.
  if (body.empty() && !isLast && header.moment == Moment::Before &&
      rebuilder.chronicle.hasAfterDumps) {
    ++dumps;
    return llvm::Error::success();
  }
  isPadded =
      !current->irLength && (current->plain.ends_with(' ') || current->plain.ends_with('\t'));
  if (!header.prefix.empty() && linesHavePrefix(body, header.prefix))
    prefix = header.prefix;
  else if (!prefix.empty() && !linesHavePrefix(body, prefix))
    prefix.clear();
  if (!preamble.empty())
    if (llvm::Error error = takePreamble())
      return error;

  if (repeatable.empty() || body != repeatable)
    if (llvm::Error error = findDump(body))
      return error;
  bool isCutAtEnd =
      isLast && (found.isCut || !found.hasOp() || (found.tail.empty() && endsInMidLine(body)));
  Dump dump = found;
  if (isCutAtEnd && header.moment == Moment::Before && dumps) {
    // It would make the pass before seem to have erased the rest.
    dump = {};
  } else if (found.isCut || !found.strayLines.empty() ||
             (found.hasOp() && !found.whole().ends_with('\n'))) {
    auto repaired = keep([&](auto write) { repair(found, write); });
    if (!repaired)
      return repaired.takeError();
    dump = readDump(*repaired);
    dump.blankLinesAfter = found.blankLinesAfter;
  }
  dump.endsText = isLast && found.tail.empty();

  ++dumps;
  rebuilder.addDump(header, current->pass, dump, place);
  if (isCutAtEnd)
    rebuilder.remark(RemarkKind::CutAtEnd);
  else if (found.isCut)
    rebuilder.remark(RemarkKind::Cut, found.op.text);
  if (seemsWrapped(found))
    rebuilder.remark(RemarkKind::Wrapped);
  if (!found.lead.empty())
    rebuilder.remark(RemarkKind::Output, found.lead);
  for (StringRef stray : found.strayLines)
    rebuilder.remark(RemarkKind::StrayLine, stray);
  rebuilder.addMessages(found.tail);
  return llvm::Error::success();
}

const Scanner::KnownHeader *Scanner::recognize(StringRef line) {
  if (auto found = knownHeaders.find(line); found != knownHeaders.end())
    return &found->second;
  std::string plain = plainHeader(line);
  if (!parseHeader(plain))
    return nullptr;
  if (knownHeaders.size() == kMaxKnownHeaders)
    olderHeaders = std::exchange(knownHeaders, {});
  KnownHeader &known = knownHeaders[line];
  known.plain = std::move(plain);
  known.header = *parseHeader(known.plain);
  known.pass = rebuilder.chronicle.passes.add(known.header);
  known.irLength = irAfterHeader(line).size();
  return &known;
}

llvm::Error Scanner::scanTo(size_t end, const Rebuilder::Place *place) {
  StringRef all = text->file->text();
  for (;;) {
    const KnownHeader *next = nullptr;
    StringRef line = findHeaderLine(all.slice(searched, end), [&](StringRef candidate) {
      next = recognize(candidate);
      return next != nullptr;
    });
    if (line.empty())
      break;
    if (llvm::Error error = takeSection(line.data() - all.data(), /*isLast=*/false, place))
      return error;
    headerLine = line.drop_back(next->irLength);
    current = next;
    searched = line.end() - all.data();
  }
  searched = end;
  unbroken = std::max(unbroken, end);
  return llvm::Error::success();
}

llvm::Expected<bool> Scanner::advance() {
  StringRef all = text->file->text();
  if (unbroken == all.size())
    return false;
  // A header counts once its line has ended.
  StringRef fresh = all.substr(unbroken, kStride);
  size_t before = searched;
  if (size_t whole = lengthOfWholeLines(fresh))
    if (llvm::Error error = scanTo(unbroken + whole, nullptr))
      return error;
  unbroken = fresh.end() - all.data();
  if (before / kBytesBetweenReleases != searched / kBytesBetweenReleases) {
    text->file->release();
    if (text->cleaned)
      text->cleaned->release();
  }
  return true;
}

llvm::Expected<bool> Scanner::takeWholeDump() {
  StringRef section = text->file->text().substr(start);
  if (headerLine.empty() || searched != start + section.size() || !section.ends_with("\n\n"))
    return false;
  // After one blank line, a top-level dump may still go on with its resources.
  StringRef first = section.drop_front(headerLine.size() + 1);
  bool mayBeTop = !startsDump(firstLine(first)) || leadingOpName(first).ends_with("module");
  if ((mayBeTop && !section.ends_with("\n\n\n")) || readDump(first).isCut)
    return false;
  if (llvm::Error error = takeSection(searched, /*isLast=*/false, nullptr))
    return error;
  return true;
}

llvm::Error Scanner::takeRest(const Rebuilder::Place *place) {
  size_t end = text->file->text().size();
  if (llvm::Error error = scanTo(end, place))
    return error;
  return takeSection(end, /*isLast=*/true, place);
}

llvm::Error Scanner::takeModule(StringRef name) {
  StringRef module = text->file->text().substr(start);
  start = searched = unbroken = start + module.size();
  prefix.clear();
  isPadded = false;
  if (hasColoursOrReturns(module) || module.starts_with(kByteOrderMark) || !module.ends_with('\n'))
    if (llvm::Error error = clean(module))
      return error;
  Dump dump = readDump(module);
  // A file that somebody wrote need not be laid out as the printer would.
  if (!dump.hasOp() || dump.isCut || !dump.lead.empty() || !dump.strayLines.empty() ||
      !dump.tail.empty())
    dump = {
        {module.take_front(0), {.text = module, .lines = countLines(module)}, module.take_back(0)}};
  rebuilder.addModule(name, dump);
  return llvm::Error::success();
}

} // namespace passlens::logs
