#include "views/share/ExportDialog.h"

#include "core/export/Export.h"
#include "core/sources/SourceFiles.h"
#include "core/support/Errors.h"
#include "views/Format.h"
#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

#include "llvm/Support/Path.h"

namespace passlens::views {

using namespace ui;

namespace {

struct FormatInfo {
  ExportFormat format;
  Icon icon;
  const char *label, *detail, *suffix;
};

constexpr auto kFormats = std::to_array<FormatInfo>({
    {ExportFormat::Html, Icon::Global, "Web page",
     "One offline file with the IR, diffs, graphs and devices", ".html"},
    {ExportFormat::Modules, Icon::Folder, "MLIR files",
     "A folder with a numbered module for each step", "-steps"},
    {ExportFormat::Patch, Icon::Diff, "Patch",
     "The lines that differ between the first step and the last", ".patch"},
    {ExportFormat::Markdown, Icon::Bug, "Markdown",
     "Each step's diff and diagnostics, for a bug report", ".md"},
    {ExportFormat::Json, Icon::Code, "JSON", "The steps with their IR, for scripts", ".json"},
});

void startExport(Host &host, Extract extract, ExportFormat format, const std::string &path) {
  std::string name = llvm::sys::path::filename(path).str();
  auto work = [&host, extract = std::move(extract), format, path,
               name](Job &job) mutable -> TaskQueue::Completion {
    std::string notice = "Saved " + path;
    extract.onRemark = [&](const std::string &remark) { notice += "; " + remark; };
    extract.onProgress = [&](const Step &step, double share) {
      job.report(step.pass.label(), share);
      return !job.isCancelled();
    };
    std::string error = llvm::toString(exportSteps(extract, format, path));
    if (error.empty() || job.isCancelled())
      return [&host, text = error.empty() ? notice : "Export cancelled"] {
        host.request(Notice{text});
      };
    return [&host, name, error] { host.showError("Cannot write " + name, error); };
  };
  host.startJob("Exporting " + name, std::move(work));
}

} // namespace

ExportDialog::ExportDialog(Host &host, const ShareFeature &feature) : host(host), feature(feature) {
  const Selection &selection = host.selection();
  if (selection.pinnedStep && selection.pinnedStep != selection.step) {
    from = std::to_string(std::min(*selection.pinnedStep, selection.step));
    to = std::to_string(std::max(*selection.pinnedStep, selection.step));
  }
}

bool ExportDialog::takesKey(llvm::StringRef key) const { return key == "Enter" && isTyping(); }

bool ExportDialog::draw(const DialogContext &context) {
  bool open = true, accepted = context.key == "Enter";
  moveHighlight(context.key, format, kFormats.size(), scroll);
  std::optional<Extract> extract;
  std::string error = llvm::toString(chosenSteps().moveInto(extract));
  modal(em(42), em(12) + kFormats.size() * em(2), [&](Rect card) {
    card = card.inset(em(1.1f), 0);
    text(card.cutTop(em(3)).cutBottom(em(2.4f)), "Export steps", {Role::Text, Font::Heading});
    drawFormats(card);
    card.cutTop(em(0.6f));
    drawRange(card.cutTop(em(2.7f)));
    Rect buttons = card.cutBottom(em(3.2f));
    if (extract)
      paragraph(card,
                formatCount(extract->steps().size(), "step") + ", up to " +
                    extract->steps().back()->pass.label() +
                    (host.model().hasStepsLeft() && to == "last"
                         ? ". The passes after it have not run yet."
                         : "."),
                {Role::Weak});
    else
      paragraph(card, error, {Role::Error});
    accepted |=
        Button{.label = "Export…", .look = Button::Look::Primary, .enabled = extract.has_value()}
            .drawIn("export", buttons, Align::Right);
    open &= !Button{.label = "Cancel"}.drawIn("cancel", buttons, Align::Right);
    if (extract && !extract->chosenNotes().empty())
      withNotes ^= Button{.label = "With " + formatCount(extract->chosenNotes().size(), "note"),
                          .icon = withNotes ? Icon::Checked : Icon::Unchecked,
                          .look = Button::Look::Flat}
                       .drawIn("notes", buttons);
  });
  if (!accepted || !extract)
    return open;
  askWhere(std::move(*extract));
  return false;
}

void ExportDialog::drawFormats(Rect &card) {
  for (auto [index, info] : llvm::enumerate(kFormats)) {
    Rect row = card.cutTop(em(2));
    if (listRow({"format", index}, row, format == index).clicked)
      format = index;
    row = row.inset(em(0.7f), 0);
    icon(row.cutLeft(em(1)), info.icon, format == index ? Role::Accent : Role::Weak);
    row.cutLeft(em(0.6f));
    text(row.cutLeft(em(7)), info.label, {Role::Text, Font::Bold});
    text(row, info.detail, {Role::Weak});
  }
}

void ExportDialog::drawRange(Rect row) {
  textIn(row, "From step", {Role::Weak});
  TextField{"0"}.draw({"from", presets}, row.cutLeft(em(8)), from);
  row.cutLeft(em(0.5f));
  textIn(row, "to", {Role::Weak});
  TextField{"last"}.draw({"to", presets}, row.cutLeft(em(8)), to);
  row.cutLeft(em(1));
  auto preset = [&](const char *label, const std::string &first, const std::string &last) {
    if (Button{.label = label, .on = from == first && to == last}.drawIn(label, row)) {
      from = first;
      to = last;
      ++presets;
    }
  };
  std::string selected = std::to_string(host.selection().step);
  preset("All", "0", "last");
  preset("This step", selected, selected);
}

llvm::Expected<Extract> ExportDialog::chosenSteps() const {
  const TraceView &trace = *host.model().session.trace;
  size_t first = 0, last = 0;
  if (llvm::Error error =
          trace.findStep(from.empty() ? "0" : llvm::StringRef(from).trim()).moveInto(first))
    return error;
  if (llvm::Error error =
          trace.findStep(to.empty() ? "last" : llvm::StringRef(to).trim()).moveInto(last))
    return error;
  if (first > last)
    return makeError("step {0} comes after step {1}; swap them", first, last);
  return feature.extract(first, last);
}

void ExportDialog::askWhere(Extract extract) const {
  if (!withNotes)
    extract.notes.clear();
  const FormatInfo &info = kFormats[*format];
  host.chooseFile(
      std::string("Export: ") + info.label,
      info.format == ExportFormat::Modules ? FilePurpose::SaveFolder : FilePurpose::Save,
      exportStem(host.model().stepping) + info.suffix,
      [&host = host, extract = std::move(extract), format = info.format](const std::string &path) {
        startExport(host, extract, format, path);
      });
}

} // namespace passlens::views
