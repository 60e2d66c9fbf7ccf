#include "views/debug/PipelineDialog.h"

#include "core/worker/PipelineText.h"
#include "views/Format.h"
#include "views/States.h"
#include "views/ui/Focus.h"
#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {

using namespace ui;
using llvm::StringRef;
using Row = debug::PipelineDraft::Row;

PipelineDialog::PipelineDialog(Host &host, bool skipsStep)
    : host(host), draft(*host.session()->view().trace, host.selection().step), listing(host.wake()),
      selected(host.selection().step), starter(host) {
  rowScroll.place(selected, em(10));
  if (!skipsStep)
    return;
  draft.toggle(selected);
  if (draft.isChanged())
    startFork();
}

debug::Catalog PipelineDialog::passes() const {
  return registered.value ? debug::Catalog(*registered.value) : debug::Catalog();
}

bool PipelineDialog::isKnown(const PassInfo &pass) const {
  return !registered.value || debug::findPass(passes(), pass.argument);
}

void PipelineDialog::startFork() {
  Fork fork = draft.fork(host.session()->view());
  std::string title = draft.summarize().value_or(fork.describe());
  starter.start(std::move(fork), title);
}

void PipelineDialog::select(size_t row) {
  selected = std::min(row, draft.rows().size() - 1);
  rowScroll.reveal(selected);
}

void PipelineDialog::type(std::string text) {
  typed = std::move(text);
  isRewriting &= !typed.empty();
  ++retypings;
  stopTyping();
  clearFocus();
}

void PipelineDialog::rewriteRow(StringRef option) {
  if (!draft.isEditable(selected))
    return;
  // Its brackets are left open, so that typing goes on inside them.
  const PassInfo &pass = draft.rows()[selected].pass;
  std::string text;
  for (const std::string &op : pass.nesting)
    text += op + "(";
  text += pass.argument;
  std::vector<StringRef> options = splitOptions(pass.options);
  std::string opened = option.str() + "=";
  if (!option.empty()) {
    std::erase_if(options, [&](StringRef set) { return set.split('=').first == option; });
    options.emplace_back(opened);
  }
  if (!options.empty())
    text += "{" + llvm::join(options, " ");
  type(std::move(text));
  isRewriting = true;
}

void PipelineDialog::commit() {
  auto read = debug::readTypedPasses(passes(), typed);
  if (!read) {
    typingProblem = llvm::toString(read.takeError());
    return;
  }
  if (isRewriting)
    draft.replace(selected, *read);
  select(isRewriting ? selected : draft.insert(selected + 1, *read));
  type("");
}

void PipelineDialog::pressOnRows(StringRef key) {
  if (std::optional<size_t> row = selected; moveHighlight(key, row, draft.rows().size(), rowScroll))
    select(*row);
  else if (key == "Home" || key == "End")
    select(key == "Home" ? 0 : draft.rows().size());
  else if (key == "Alt+Up" || key == "Alt+Down")
    select(draft.move(selected, key == "Alt+Down"));
  else if (key == "Enter")
    rewriteRow();
  else if (key == "Delete")
    draft.remove(selected);
  else if (key == "Ctrl+Z")
    draft.undo();
  if (key == "Ctrl+Z")
    type("");
}

void PipelineDialog::pressOnField(StringRef key) {
  if (key == "Esc")
    return type("");
  if (!registered.value)
    return;
  if (moveHighlight(key, choice, completions.choices.size(), choiceScroll) ||
      (key != "Tab" && key != "Enter" && key != "Ctrl+Enter"))
    return;
  if (choice || (key == "Tab" && !completions.choices.empty())) {
    type(completions.choices[choice.value_or(0)].text);
    // An option still needs its value.
    if (key == "Tab" || typed.ends_with('='))
      return;
  }
  if (key != "Tab")
    commit();
}

bool PipelineDialog::takesKey(StringRef key) const {
  if (hasFocus())
    return false;
  return !typed.empty() && (key == "Tab" || key == "Esc");
}

std::string PipelineDialog::unsavedWork() const {
  return draft.isChanged() && !starter.hasOpened ? "a changed pipeline" : "";
}

void PipelineDialog::drawField(Rect row) {
  const std::string &label = draft.rows()[selected].pass.label();
  text(row.cutLeft(em(4)), isRewriting ? "Change" : "Add", {Role::Weak, Font::Bold});
  std::string hint = "Type a pass to run after " + label + ", or paste a pipeline";
  TextField field{hint, Font::Body, !hasFocus()};
  field.draw({"pass", retypings}, row, typed);
  if (typed.starts_with(' ')) {
    draft.toggle(selected);
    type(typed.substr(1));
    // The new field takes the keyboard at once, so that the next key is not lost.
    field.draw({"pass", retypings}, row, typed);
  }
  isRewriting &= !typed.empty();
  if (completed == typed || !registered.value)
    return;
  completed = typed;
  typingProblem.clear();
  completions = typed.empty() ? debug::Completions() : debug::complete(passes(), typed);
  choice =
      completions.isWhole || completions.choices.empty() ? std::nullopt : std::optional<size_t>(0);
  choiceScroll.place(0);
}

void PipelineDialog::drawRow(size_t index, Rect row) {
  const auto &[pass, enabled, step] = draft.rows()[index];
  row = row.inset(em(0.6f), 0);
  const Rect whole = row;
  bool isEditable = draft.isEditable(index), isSelected = index == selected;
  if (isSelected || mouseOver(whole))
    fill(whole, isSelected ? Role::Selected : Role::Hover, cornerRadius());
  auto offer = [&](Icon icon, const char *tip, StringRef key, Align side,
                   std::function<void()> act) {
    if (Button{.icon = icon, .look = Button::Look::Flat, .tip = tip, .key = key}.drawIn(
            {tip, index}, row, side))
      action = std::move(act);
  };
  if (isEditable)
    offer(enabled ? Icon::Checked : Icon::Unchecked, "Enable or disable", "Space", Align::Left,
          [this, index] { draft.toggle(index); });
  else
    row.cutLeft(Button{}.width() + em(0.1f));
  if (isEditable && isSelected) {
    offer(Icon::Trash, "Remove", "Delete", Align::Right, [this] { draft.remove(selected); });
    offer(Icon::ArrowDown, "Move down", "Alt+Down", Align::Right,
          [this] { pressOnRows("Alt+Down"); });
    offer(Icon::ArrowUp, "Move up", "Alt+Up", Align::Right, [this] { pressOnRows("Alt+Up"); });
    offer(Icon::Edit, "Change its options", "Enter", Align::Right, [this] { rewriteRow(); });
  }
  Interaction mouse = interact({"row", index}, whole);
  if (mouse.pressed) {
    selected = index;
    isDragging = !mouse.doubleClicked;
    if (isRewriting)
      type("");
  }
  if (mouse.doubleClicked)
    rewriteRow();
  if (isDragging && !isSelected && !mouse.pressed && mouseOver(whole))
    action = [this, index] {
      while (selected != index && draft.isEditable(index) && draft.isEditable(selected))
        selected = draft.move(selected, index > selected);
    };

  text(row.cutLeft(em(2)), step ? std::to_string(*step) : "new",
       {step ? Role::Faint : Role::Added, Font::Small, Align::Right});
  row.cutLeft(em(0.6f));
  if (enabled && index >= firstToRun && !isKnown(pass))
    badge(row, "unknown", Role::Error, Align::Right);
  float start = row.left;
  textIn(row, pass.label(), {enabled && isEditable ? Role::Text : Role::Faint}, 0);
  if (!enabled)
    fill(Rect{start, row.top, row.left, row.bottom}.centered(row.left - start, hairline()),
         Role::Faint);
  row.cutLeft(em(0.6f));
  if (!pass.nesting.empty() && pass.nesting.back() != "any")
    textIn(row, "on " + llvm::join(pass.nesting, " › "), {Role::Faint, Font::Small});
  text(row, pass.options, {enabled ? Role::SyntaxAttribute : Role::Faint, Font::Small});
}

void PipelineDialog::drawChoices(Rect area) {
  Panel panel("completions", area);
  choiceScroll.draw(area, completions.choices.size(), rowHeight(), [&](size_t index, Rect row) {
    const debug::Completion &one = completions.choices[index];
    row = row.inset(em(0.6f), 0);
    if (listRow({"choice", index}, row, choice == index).clicked)
      action = [this, index] {
        choice = index;
        pressOnField("Enter");
      };
    row = row.inset(em(0.5f), 0);
    textIn(row, one.label, {}, em(0.7f));
    text(row, one.help, {Role::Faint, Font::Small});
  });
}

void PipelineDialog::drawHelp(Rect area, const DialogContext &context) {
  if (!await(registered, "Listing the passes…", area, context))
    return;
  if (size_t count = completions.choices.size()) {
    drawChoices(area.cutTop(std::min<size_t>(count, 8) * rowHeight()));
    area.cutTop(em(0.4f));
    fill(area.cutTop(hairline()), Role::Border);
  }
  Panel panel("help", area);
  const PassInfo &own = draft.rows()[selected].pass;
  const catalog::PassDoc *pass =
      completions.choices.empty() ? completions.pass : completions.choices[choice.value_or(0)].pass;
  if (typed.empty())
    pass = debug::findPass(passes(), own.argument);
  if (!pass && typed.empty())
    return EmptyState{Icon::Info, own.label(),
                      draft.isEditable(selected)
                          ? "passlens-opt has no such pass. If it is a plugin's, start passlens "
                            "with --load-pass-plugin."
                          : own.description}
        .draw(area, context);
  const catalog::PassOption *option = pass ? help.draw(area, *pass) : nullptr;
  if (option && typed.empty())
    rewriteRow(option->name);
  else if (option && completions.pass)
    type(typed + (typed.ends_with('{') || typed.ends_with(' ') ? "" : " ") + option->name + "=");
  else if (option)
    type(completions.choices[choice.value_or(0)].text + "{" + option->name + "=");
}

void PipelineDialog::drawProblems(Rect &area) {
  size_t unknown = llvm::count_if(draft.rows().drop_front(firstToRun), [&](const Row &row) {
    return row.enabled && !isKnown(row.pass);
  });
  if (!typingProblem.empty())
    drawBanner(area, "Cannot add this", typingProblem, "problem");
  else if (unknown)
    drawBanner(
        area, formatCount(unknown) + (unknown == 1 ? " pass is" : " passes are") + " unknown",
        "passlens-opt cannot run another compiler's own passes.", "problem", Icon::Warning,
        Role::Warning, [&](Rect &bar) {
          if (Button{.label = "Disable Them"}.drawIn("disable", bar, Align::Right))
            draft.disableFrom(firstToRun, [&](const PassInfo &pass) { return !isKnown(pass); });
        });
  else if (!starter.problem.empty())
    drawBanner(area, "Cannot go on", starter.problem, "problem");
}

bool PipelineDialog::drawFooter(Rect row, const DialogContext &context) {
  if (starter.drawFooter(row, draft.isChanged() && typed.empty(), context))
    startFork();
  bool closes = starter.drawClose(row, draft.isChanged());
  if (Button{.label = "Undo", .icon = Icon::Undo, .enabled = draft.canUndo(), .key = "Ctrl+Z"}
          .drawIn("undo", row))
    draft.undo();
  if (Button{
          .label = "Copy", .icon = Icon::Copy, .tip = "Copy the pipeline, as --pipeline takes it"}
          .drawIn("copy", row))
    context.request(CopyText{draft.spelling()});
  text(row.inset(em(0.6f), 0),
       typed.empty()
           ? "Space disables  ·  Delete removes  ·  Alt+Up and Alt+Down move  ·  Enter changes"
           : "Tab completes  ·  { lists the options  ·  Enter accepts  ·  Esc clears",
       {Role::Faint, Font::Small});
  return closes;
}

bool PipelineDialog::draw(const DialogContext &context) {
  starter.update();
  registered =
      listing.getStoppable("", 0, [flags = host.model().stepping](const std::stop_token &stop) {
        return catalog::listPasses(flags, stop);
      });
  if (!starter.busy() && typed.empty())
    pressOnRows(context.key);
  else if (!starter.busy())
    pressOnField(context.key);
  isDragging &= mouseHeld();
  selected = std::min(selected, draft.rows().size() - 1);
  size_t shared = draft.countShared(*host.session()->view().trace);
  firstToRun = draft.isChanged() ? std::max(shared, draft.firstEditable()) : draft.rows().size();

  bool closes = false;
  modal(em(84), em(52), [&](Rect card) {
    Rect heading = card.cutTop(em(2.8f)).cutBottom(em(2.2f)).inset(em(1.1f), 0);
    textIn(heading, "Edit the pipeline", {Role::Text, Font::Heading}, em(0.8f));
    if (draft.isChanged())
      text(heading, llvm::formatv("forks after step {0}", std::max<size_t>(shared, 1) - 1).str(),
           {Role::Weak});
    drawField(card.cutTop(em(2.6f)).inset(em(1.1f), 0));
    Rect footer = card.cutBottom(em(3)).inset(em(1.1f), 0);
    card = card.inset(hairline(), 0);
    drawProblems(card);
    fill(card.cutTop(hairline()), Role::Border);
    fill(card.cutBottom(hairline()), Role::Border);
    {
      Rect list = card.cutLeft(std::floor(card.width() * 0.54f));
      Panel panel("passes", list, Role::Editor);
      rowScroll.draw(list.inset(0, em(0.3f)), draft.rows().size(), controlHeight(),
                     [&](size_t index, Rect row) { drawRow(index, row); });
    }
    fill(card.cutLeft(hairline()), Role::Border);
    drawHelp(card.inset(0, em(0.3f)), context);
    closes = drawFooter(footer, context);
  });
  if (std::function<void()> act = std::exchange(action, nullptr); act && !starter.busy()) {
    act();
    keepAnimating();
  }
  return !closes && !starter.hasOpened;
}

} // namespace passlens::views
