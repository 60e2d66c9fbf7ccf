#include "core/devices/Attributes.h"

#include "core/ir/SymbolTable.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens::devices {
namespace {

using ir::Term;

std::optional<int64_t> numberOf(const Term *term) {
  int64_t number = 0;
  return term && !term->text.getAsInteger(10, number) ? std::optional(number) : std::nullopt;
}

void addDetails(const Term &detail, Target &target) {
  if (detail.text == "{") {
    if (std::optional<int64_t> ordinal = numberOf(detail.find("ordinal")))
      target.ordinal = ordinal;
    // Until 2024 the formats were an entry of the dictionary.
    if (const Term *formats = detail.find("executable_targets"))
      addDetails(*formats, target);
    return;
  }
  for (const Term &item : detail.items) {
    if (item.text == "#hal.executable.target" && item.items.size() >= 2)
      target.executables.push_back(
          {ir::decodeString(item.items[0].text), ir::decodeString(item.items[1].text)});
    else if (numberOf(&item))
      target.ordinal = numberOf(&item);
  }
}

void addNames(const Term &term, DeviceNames &names) {
  if (term.text == "#hal.device.optimal" || term.text == "[") {
    for (const Term &item : term.items)
      addNames(item, names);
  } else if ((term.text == "#hal.device.affinity" || term.text == "#hal.device.promise") &&
             !term.items.empty()) {
    names.push_back(ir::symbolName(term.items.front().text));
  }
}

bool isBoundaryKey(llvm::StringRef key) {
  return key == "stream.affinity" || key == "iree.abi.affinity";
}

} // namespace

std::vector<Target> readTargets(const Term &term) {
  std::vector<Target> targets;
  if (term.text == "[" || term.text == "#hal.device.select") {
    for (const Term &item : term.items)
      llvm::append_range(targets, readTargets(item));
    return targets;
  }
  if (term.items.empty())
    return {};
  llvm::StringRef first = term.items.front().text;
  if (term.text == "#hal.device.ordinal")
    return {{.kind = TargetKind::Ordinal, .ordinal = numberOf(&term.items.front())}};
  if (term.text == "#hal.device.fallback")
    return {{.kind = TargetKind::Fallback, .id = ir::symbolName(first).str()}};
  if (term.text != "#hal.device.target" && term.text != "#hal.device.alias")
    return {};
  Target target{.kind = term.text.ends_with("alias") ? TargetKind::Alias : TargetKind::Target,
                .id = ir::decodeString(first)};
  for (const Term &detail : llvm::drop_begin(term.items))
    addDetails(detail, target);
  return {target};
}

Target readSearch(const ir::Document &document, ir::OpId op) {
  if (auto index = ir::operandsOf(document, op); !index.empty())
    return {.kind = TargetKind::Ordinal, .ordinal = ir::constantOf(document, index.front())};
  ir::OpText text(document, op);
  auto read = [&](const std::optional<ir::Lexer> &lexer) {
    return lexer ? ir::readTerm(document, *lexer) : Term{};
  };
  Target target{.id = ir::decodeString(read(text.after(document.ops[op].name)).text)};
  if (Term ordinal = read(text.clause("ordinal")); ordinal.text != "0")
    target.ordinal = numberOf(&ordinal);
  for (const Term &format : read(text.clause("formats")).items)
    target.executables.push_back({"", ir::decodeString(format.text)});
  return target;
}

std::vector<Target> readWantedTargets(llvm::StringRef words) {
  std::vector<Target> targets;
  for (llvm::StringRef choice : llvm::split(words, ", or else ")) {
    auto [device, formats] = choice.split(" with format ");
    auto [id, number] = device.split(" number ");
    Term ordinal{.text = number};
    Target target{.id = ir::unquote(id).str(), .ordinal = numberOf(&ordinal)};
    if (id == "device")
      target = {.kind = TargetKind::Ordinal, .ordinal = target.ordinal};
    else if (id.consume_front("the same as "))
      target = {.kind = TargetKind::Fallback, .id = ir::symbolName(id).str()};
    for (llvm::StringRef format : llvm::split(formats, " or "))
      if (!format.empty())
        target.executables.push_back({"", ir::unquote(format).str()});
    targets.push_back(std::move(target));
  }
  return targets;
}

DeviceNames readAffinity(const ir::Document &document, const std::optional<ir::Lexer> &lexer) {
  DeviceNames names;
  if (lexer && lexer->peek().kind == ir::TokenKind::Attribute)
    addNames(ir::readTerm(document, *lexer), names);
  return names;
}

DeviceNames statedAffinity(const ir::Document &document, ir::OpId op) {
  ir::OpText text(document, op);
  DeviceNames names;
  auto take = [&](const std::optional<ir::Lexer> &lexer) {
    names = readAffinity(document, lexer);
    return !names.empty();
  };
  if (!text.mentions("#"))
    return names;
  if (ir::lastComponent(document.ops[op].name) == "transfer" &&
      (take(text.clause("to")) || take(text.after("to")) || take(text.attribute("target")) ||
       take(text.attribute("result_affinity"))))
    return names;
  if (take(text.clause("on")) || take(text.after("on")))
    return names;
  for (llvm::StringRef key : {"stream.affinity", "iree.abi.affinity", "affinity"})
    if (take(text.attribute(key)))
      break;
  return names;
}

DeviceNames annotatedAffinity(const ir::Document &document, ir::OpId op) {
  DeviceNames names;
  if (std::optional<ir::Lexer> list = ir::OpText(document, op).attribute("stream.affinities"))
    addNames(ir::readTerm(document, *list), names);
  return names;
}

std::vector<Boundary> readBoundaries(const ir::Document &document, ir::OpId function) {
  std::vector<Boundary> boundaries;
  if (!ir::OpText(document, function).mentions(".affinity"))
    return boundaries;
  Boundary next{.function = document.ops[function].symbol.str()};
  ir::Brackets brackets;
  // The depth of the list of arguments or results that is open. Generic syntax has them as
  // attributes.
  size_t listDepth = 0;
  llvm::StringRef listKey;
  for (ir::Span piece : document.ownText(function)) {
    ir::Lexer lexer(document.text().take_front(piece.end), piece.begin);
    for (ir::Token token = lexer.nextSignificant(); token.kind != ir::TokenKind::End;
         token = lexer.nextSignificant()) {
      llvm::StringRef word = lexer.spelling(token);
      char c = lexer.punctuation(token);
      brackets.accept(c);
      bool startsList =
          (c == '(' && brackets.depth() == 1) || (c == '[' && listKey.ends_with("_attrs"));
      if (brackets.depth() < listDepth)
        listDepth = 0;
      if (listDepth == 0 && startsList) {
        listDepth = brackets.depth();
        next.isResult = listKey == "->" || listKey == "res_attrs";
        next.index = 0;
      }
      next.index += c == ',' && brackets.depth() == listDepth ? 1 : 0;
      listKey = c == '=' ? listKey : word;
      if (listDepth == 0 || !isBoundaryKey(word) ||
          lexer.punctuation(lexer.nextSignificant()) != '=')
        continue;
      DeviceNames names = readAffinity(document, lexer);
      if (!boundaries.empty() && boundaries.back().index == next.index &&
          boundaries.back().isResult == next.isResult) {
        // What the user asked for comes first, and outranks the default that a pass added.
        continue;
      }
      next.line = document.lineAt(token.span.begin);
      next.device = names.empty() ? "" : names.front();
      if (!names.empty())
        boundaries.push_back(next);
    }
  }
  return boundaries;
}

} // namespace passlens::devices
