#include "views/debug/UntilDialog.h"

#include "views/Format.h"
#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace passlens::views {

using namespace ui;
using debug::Trigger;
using llvm::StringRef;

void UntilDialog::offerPasses(const Context &source) {
  auto [name, run] = StringRef(query).split('#');
  llvm::StringSet<> offered;
  size_t first = offers.size();
  for (size_t step = source.selection.step + 1; step < source.model.stepCount(); ++step) {
    const std::string &label = source.model.pass(step).label();
    if (!StringRef(label).contains_insensitive(name) || !offered.insert(label).second)
      continue;
    Offer offer{Icon::List,
                {Trigger::Pass, run.empty() ? label : label + "#" + run.str()},
                run.empty() ? "Pass, next at step " + std::to_string(step) : "Pass"};
    if (!llvm::errorToBool(offer.breakpoint.check()))
      offers.insert(label == name ? offers.begin() + first : offers.end(), std::move(offer));
  }
}

void UntilDialog::offerSymbols(const Context &source) {
  constexpr size_t kMostSymbols = 200;
  StringRef name = StringRef(query).drop_front();
  std::vector<std::string> names;
  if (const ParsedIr *parsed = source.model.ir(source.selection.step).ready())
    for (const ir::OutlineEntry &entry : parsed->symbols.outline())
      if (std::string symbol = formatSymbol(parsed->document->ops[entry.op].symbol);
          !symbol.empty() && StringRef(symbol).contains_insensitive(name) &&
          names.size() < kMostSymbols && !llvm::is_contained(names, symbol))
        names.insert(symbol == name ? names.begin() : names.end(), symbol);
  // It may be made by a later pass.
  if (!name.empty() && !llvm::is_contained(names, name))
    names.push_back(name.str());
  for (std::string &symbol : names)
    offers.push_back({Icon::Cube, {Trigger::SymbolChanges, std::move(symbol)}, "Symbol"});
}

void UntilDialog::listOffers(const Context &source) {
  answered = query;
  offers.clear();
  highlighted = 0;
  scroll.place(0);
  problem = llvm::toString(debug::Breakpoint{Trigger::Diagnostic, query}.check());
  if (query.empty())
    offers.push_back({Icon::Warning, {Trigger::Diagnostic}, "Any error, warning or remark"});
  if (query.starts_with('@'))
    offerSymbols(source);
  offerPasses(source);
  if (query.empty())
    return;
  if (llvm::all_of(query, [](char c) { return llvm::isAlnum(c) || StringRef("._*$").contains(c); }))
    for (Trigger trigger : {Trigger::OpAppears, Trigger::OpVanishes})
      offers.push_back(
          {Icon::Code, {trigger, query}, StringRef(query).contains('.') ? "Op" : "Dialect"});
  if (!problem.empty())
    return;
  for (Trigger trigger : {Trigger::TextAppears, Trigger::TextVanishes})
    offers.push_back({Icon::Search, {trigger, query}, "Text, as a regular expression"});
  offers.push_back({Icon::Warning, {Trigger::Diagnostic, query}, "Error, warning or remark"});
}

bool UntilDialog::draw(const DialogContext &context) {
  bool runs = context.key == "Enter", keeps = context.key == "Shift+Enter";
  bool dismissed = modal(em(42), em(25), [&](Rect card) {
    Rect top = card.cutTop(em(2.9f)).inset(em(0.6f), 0);
    top.cutLeft(em(0.5f));
    textIn(top, "Run until", {Role::Text, Font::Bold}, em(0.7f));
    TextField{"A pass, an op such as scf.for, some text, or an @symbol", Font::Body, true}.draw(
        "query", top, query);
    if (answered != query)
      listOffers(*context.source);
    moveHighlight(context.key, highlighted, offers.size(), scroll);

    Rect footer = card.cutBottom(em(2.9f)).inset(em(1.1f), 0);
    runs |= Button{.label = "Run",
                   .look = Button::Look::Primary,
                   .enabled = !offers.empty(),
                   .tip = "Go on from this step",
                   .key = "Enter"}
                .drawIn("run", footer, Align::Right);
    keeps |= Button{.label = "Add Breakpoint",
                    .enabled = !offers.empty(),
                    .tip = "Have Continue stop there, and do not run yet",
                    .key = "Shift+Enter"}
                 .drawIn("keep", footer, Align::Right);
    text(footer, offers.empty() ? problem : "", {Role::Error, Font::Small});

    scroll.draw(card, offers.size(), em(1.7f), [&](size_t index, Rect row) {
      row = row.inset(em(0.6f), 0);
      if (listRow({"offer", index}, row, highlighted == index).clicked) {
        highlighted = index;
        runs = true;
      }
      row = row.inset(em(0.5f), 0);
      icon(row.cutLeft(em(1)), offers[index].icon, Role::Weak);
      row.cutLeft(em(0.6f));
      textIn(row, offers[index].note, {Role::Faint, Font::Small, Align::Right});
      text(row, offers[index].breakpoint.describe());
    });
  });
  if (offers.empty() || (!runs && !keeps))
    return !dismissed;
  if (keeps)
    stops.keep(offers[*highlighted].breakpoint);
  else
    stops.runUntil(offers[*highlighted].breakpoint);
  return false;
}

} // namespace passlens::views
