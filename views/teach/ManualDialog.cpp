#include "views/teach/ManualDialog.h"

#include "views/Format.h"
#include "views/States.h"
#include "views/teach/Manual.h"
#include "views/teach/ProseView.h"
#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {

using namespace ui;

llvm::Expected<ManualDialog::Contents> ManualDialog::read(const FindSubject &findSubject,
                                                          const SourceOptions &flags,
                                                          const std::stop_token &stop) {
  auto passes = catalog::listPasses(flags, stop);
  if (!passes)
    return passes.takeError();
  Contents all{.subject = findSubject()};
  for (const catalog::PassDoc &pass : *passes)
    all.entries.push_back({pass.argument, pass.summary, pass});
  for (const catalog::IrDoc &doc : catalog::allIrDocs())
    all.entries.push_back({doc.name, summarize(doc), std::nullopt, &doc});
  std::ranges::sort(all.entries, {},
                    [](const Entry &entry) { return llvm::StringRef(entry.name).ltrim("!#"); });
  return all;
}

/// Matches in names come before those in summaries.
void ManualDialog::search() {
  answered = query;
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(query, words);
  auto hasAllWords = [&](llvm::StringRef text) {
    return llvm::all_of(words,
                        [&](llvm::StringRef word) { return text.contains_insensitive(word); });
  };
  matches.clear();
  std::vector<const Entry *> weaker;
  for (const Entry &entry : contents->entries)
    if (hasAllWords(entry.name))
      matches.push_back(&entry);
    else if (hasAllWords(entry.name + " " + entry.summary))
      weaker.push_back(&entry);
  llvm::append_range(matches, weaker);

  llvm::StringRef wanted = words.empty() ? contents->subject : llvm::StringRef(query).trim();
  auto exact = llvm::find_if(matches, [&](const Entry *entry) { return entry->name == wanted; });
  highlighted.reset();
  if (exact != matches.end())
    highlighted = exact - matches.begin();
  else if (!words.empty() && !matches.empty())
    highlighted = 0;
  list.place(highlighted.value_or(0), 3 * rowHeight());
}

bool ManualDialog::draw(const DialogContext &context) {
  Loaded<Contents> loaded = loading.getStoppable(
      "", 0, [findSubject = findSubject, flags = flags](const std::stop_token &stop) {
        return read(findSubject, flags, stop);
      });
  contents = loaded.value;
  return !modal(em(72), em(52), [&](Rect card) {
    Rect side = card.cutLeft(std::min(em(20), card.width() / 3));
    TextField{"Search passes and ops", Font::Body, true}.draw(
        "query", side.cutTop(em(2.9f)).inset(em(0.6f), 0), query);
    if (!await(loaded, "Reading the documentation…", card, context))
      return;
    if (answered != query)
      search();
    fill(card.cutLeft(hairline()), Role::Border);
    drawList(side, context.key);
    drawPage(card.inset(0, em(0.4f)), context.key);
  });
}

void ManualDialog::drawList(Rect area, llvm::StringRef key) {
  Panel panel("subjects", area);
  if (key == "Up" || key == "Down")
    moveHighlight(key, highlighted, matches.size(), list);
  text(area.cutBottom(em(1.9f)).inset(em(1), 0),
       formatCount(matches.size()) + " listed · Page Down reads on", {Role::Faint, Font::Small});
  list.draw(area, matches.size(), rowHeight(), [&](size_t index, Rect row) {
    const Entry &entry = *matches[index];
    row = row.inset(em(0.6f), 0);
    Interaction mouse = listRow({"subject", index}, row, highlighted == index);
    if (mouse.clicked)
      highlighted = index;
    if (mouse.hovered)
      tooltip(entry.name + "\n" + entry.summary);
    row = row.inset(em(0.4f), 0);
    textIn(row, entry.pass ? "pass" : entry.ir->kind, {Role::Faint, Font::Small, Align::Right});
    text(row, entry.name, {Role::Text, Font::Body, Align::Left, Cut::Middle});
  });
}

void ManualDialog::drawPage(Rect area, llvm::StringRef key) {
  Panel panel("page", area);
  if (!highlighted) {
    bool isUnknown = !matches.empty() && !contents->subject.empty();
    Rect column = area.centered(area.width() * 0.7f, em(8));
    text(column.cutTop(em(2)),
         isUnknown         ? "There is no page for " + contents->subject
         : matches.empty() ? "Nothing matches"
                           : "Pick a pass or an op",
         {Role::Text, Font::Bold, Align::Center});
    return paragraph(column,
                     "The pages are those of upstream MLIR, of passlens, and of the passes "
                     "in loaded plugins.",
                     {Role::Weak, Font::Body, Align::Center});
  }
  const Entry &entry = *matches[*highlighted];
  if (std::exchange(shown, &entry) != &entry) {
    page = entry.pass ? pageOf(*entry.pass, /*inBuiltinPipeline=*/false) : pageOf(*entry.ir);
    scroll = {};
  }
  std::string origin = describeOrigin(entry.pass ? entry.pass->origin : entry.ir->origin, isForLog);
  if (entry.pass && !entry.pass->anchor.empty())
    origin += " · runs on " + entry.pass->anchor;
  scroll.scrollBy(((key == "PageDown") - (key == "PageUp")) * area.height() * 0.85f);
  scroll.draw(area, em(1.2f), [&](Rect &column) {
    text(column.cutTop(em(1.6f)), entry.name, {Role::Text, Font::Heading});
    text(column.cutTop(em(1.6f)), origin, {Role::Weak, Font::Small});
    column.cutTop(em(0.3f));
    if (entry.pass || !entry.ir->summary.empty())
      paragraph(column, entry.summary, {Role::Text, Font::Bold});
    column.cutTop(em(0.5f));
    drawProse(column, page);
  });
}

} // namespace passlens::views
