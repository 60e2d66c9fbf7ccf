#include "core/debug/TextBuffer.h"

#include "core/support/Utf8.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::debug {
namespace {

using llvm::StringRef;
using Place = TextBuffer::Place;

bool isInWord(char byte) { return llvm::isAlnum(byte) || byte == '_' || (byte & 0x80); }
size_t indentOf(StringRef line) { return line.size() - line.ltrim(" \t").size(); }

std::vector<std::string> splitLines(StringRef text) {
  std::vector<std::string> lines;
  for (size_t start = 0, end = 0; end != StringRef::npos; start = end + 1) {
    end = text.find('\n', start);
    lines.emplace_back(text.slice(start, end));
  }
  return lines;
}

Place endOf(Place start, StringRef text) {
  size_t breaks = text.count('\n');
  return {start.line + breaks,
          breaks ? text.size() - text.rfind('\n') - 1 : start.offset + text.size()};
}

} // namespace

TextBuffer::TextBuffer(StringRef text) : lines(splitLines(text)) {}

std::string TextBuffer::text() const { return llvm::join(lines, "\n"); }

std::string TextBuffer::textBetween(Place from, Place to) const {
  std::string text;
  for (; from.line < to.line; from = {from.line + 1, 0})
    text.append(lines[from.line], from.offset) += '\n';
  return text.append(lines[to.line], from.offset, to.offset - from.offset);
}

void TextBuffer::moveTo(Place place, bool selects) {
  place.line = std::min(place.line, lines.size() - 1);
  const std::string &text = lines[place.line];
  place.offset = std::min(place.offset, text.size());
  while (place.offset && isContinuation(text[place.offset]))
    --place.offset;
  head = place;
  wantedOffset = place.offset;
  if (!selects)
    anchor = head;
}

Place TextBuffer::after(Motion motion) const {
  const std::string &text = lines[head.line];
  size_t at = head.offset;
  switch (motion) {
  case Motion::Left:
  case Motion::WordLeft:
    if (!at)
      return head.line ? Place{head.line - 1, lines[head.line - 1].size()} : head;
    for (--at;
         at && (isContinuation(text[at]) ||
                (motion == Motion::WordLeft && (!isInWord(text[at]) || isInWord(text[at - 1]))));)
      --at;
    break;
  case Motion::Right:
  case Motion::WordRight:
    if (at == text.size())
      return head.line + 1 < lines.size() ? Place{head.line + 1, 0} : head;
    for (++at; at < text.size() &&
               (isContinuation(text[at]) ||
                (motion == Motion::WordRight && (!isInWord(text[at - 1]) || isInWord(text[at]))));)
      ++at;
    break;
  case Motion::LineStart:
    at = at == indentOf(text) ? 0 : indentOf(text);
    break;
  case Motion::LineEnd:
    at = text.size();
    break;
  case Motion::TextStart:
    return {};
  case Motion::TextEnd:
    return {lines.size() - 1, lines.back().size()};
  }
  return {head.line, at};
}

void TextBuffer::move(Motion motion, bool selects) {
  if (hasSelection() && !selects && (motion == Motion::Left || motion == Motion::Right))
    return moveTo(motion == Motion::Left ? selection().first : selection().second);
  moveTo(after(motion), selects);
}

void TextBuffer::moveByLines(ptrdiff_t count, bool selects) {
  size_t wanted = wantedOffset;
  auto line = std::max<ptrdiff_t>(static_cast<ptrdiff_t>(head.line) + count, 0);
  moveTo({static_cast<size_t>(line), wanted}, selects);
  wantedOffset = wanted;
}

void TextBuffer::selectAll() {
  move(Motion::TextStart);
  move(Motion::TextEnd, /*selects=*/true);
}

void TextBuffer::selectWord() {
  StringRef text = lines[head.line];
  anchor = head;
  while (anchor.offset && isInWord(text[anchor.offset - 1]))
    --anchor.offset;
  head.offset += text.drop_front(head.offset).take_while(isInWord).size();
}

void TextBuffer::selectLines() {
  auto [from, to] = selection();
  size_t end = to.line + (to.offset || from.line == to.line);
  moveTo({from.line, 0});
  moveTo({end, end < lines.size() ? 0 : StringRef::npos}, /*selects=*/true);
}

bool TextBuffer::findNext(StringRef wanted) {
  Place start = selection().second;
  for (size_t tried = 0; tried <= lines.size() && !wanted.empty(); ++tried) {
    size_t line = (start.line + tried) % lines.size();
    size_t at = StringRef(lines[line]).find(wanted, tried ? 0 : start.offset);
    if (at == StringRef::npos)
      continue;
    moveTo({line, at});
    moveTo({line, at + wanted.size()}, /*selects=*/true);
    return true;
  }
  return false;
}

void TextBuffer::splice(Place from, Place to, StringRef text) {
  std::vector<std::string> fresh = splitLines(text);
  fresh.front().insert(0, lines[from.line], 0, from.offset);
  fresh.back().append(lines[to.line], to.offset);
  size_t replaced = to.line - from.line + 1;
  auto first = lines.begin() + from.line;
  if (fresh.size() < replaced)
    lines.erase(first + fresh.size(), first + replaced);
  else
    lines.insert(first, fresh.size() - replaced, "");
  std::ranges::move(fresh, lines.begin() + from.line);
  moveTo(endOf(from, text));
}

void TextBuffer::insert(StringRef text) {
  auto [from, to] = selection();
  if (from == to && text.empty())
    return;
  // A word that is typed is undone as one.
  bool continuesWord = from == to && isEdited() && undone.empty() &&
                       !done.back().inserted.empty() && llvm::all_of(text, isInWord) &&
                       isInWord(done.back().inserted.back()) &&
                       endOf(done.back().start, done.back().inserted) == from;
  if (continuesWord)
    done.back().inserted += text;
  else
    done.push_back({from, selectedText(), text.str()});
  undone.clear();
  splice(from, to, text);
}

void TextBuffer::breakLine() {
  Place start = selection().first;
  StringRef before = StringRef(lines[start.line]).take_front(start.offset);
  insert("\n" + before.take_front(indentOf(before)).str() + (before.ends_with("{") ? "  " : ""));
}

void TextBuffer::erase(Motion motion) {
  if (!hasSelection())
    move(motion, /*selects=*/true);
  insert("");
}

void TextBuffer::toggleComment() {
  selectLines();
  size_t firstLine = selection().first.line;
  std::vector<std::string> chosen = splitLines(selectedText());
  bool areComments = llvm::all_of(chosen, [](StringRef line) {
    return line.ltrim().empty() || line.ltrim().starts_with("//");
  });
  for (std::string &line : chosen) {
    size_t indent = indentOf(line);
    if (indent == line.size())
      continue;
    if (areComments)
      line.erase(indent, line.compare(indent, 3, "// ") ? 2 : 3);
    else
      line.insert(indent, "// ");
  }
  insert(llvm::join(chosen, "\n"));
  moveTo({firstLine, indentOf(lines[firstLine])});
}

void TextBuffer::replaceAll(StringRef text) {
  std::vector<std::string> fresh = splitLines(text);
  if (fresh == lines)
    return;
  // At least one line of each stays in the middle.
  size_t most = std::min(fresh.size(), lines.size()) - 1, before = 0, behind = 0;
  while (before < most && fresh[before] == lines[before])
    ++before;
  while (before + behind < most && fresh.rbegin()[behind] == lines.rbegin()[behind])
    ++behind;
  moveTo({before, 0});
  moveTo({lines.size() - 1 - behind, StringRef::npos}, /*selects=*/true);
  insert(llvm::join(llvm::ArrayRef(fresh).drop_front(before).drop_back(behind), "\n"));
  moveTo({before, 0});
}

void TextBuffer::revert(std::vector<Edit> &from, std::vector<Edit> &to) {
  if (from.empty())
    return;
  Edit edit = std::move(from.back());
  from.pop_back();
  splice(edit.start, endOf(edit.start, edit.inserted), edit.removed);
  std::swap(edit.inserted, edit.removed);
  to.push_back(std::move(edit));
}

void TextBuffer::undo() { revert(done, undone); }

void TextBuffer::redo() { revert(undone, done); }

} // namespace passlens::debug
