#include "views/shell/FileDialog.h"

#include "views/Format.h"
#include "views/States.h"
#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

#include "llvm/Support/FileSystem.h"

#include <filesystem>

namespace passlens::views {

using namespace ui;
namespace fs = std::filesystem;

FileDialog::FileDialog(std::string title, Purpose purpose, std::string start,
                       const std::function<void()> &wake,
                       std::function<void(const std::string &)> onChosen)
    : title(std::move(title)), purpose(purpose), path(std::move(start)),
      startFolder(fs::path(path).remove_filename()), onChosen(std::move(onChosen)), listings(wake) {
}

llvm::Expected<FileDialog::Listing> FileDialog::list(const std::string &folder) {
  Listing entries;
  std::error_code error, unreadable;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    entries.push_back({entry->path().filename(), entry->is_directory(unreadable),
                       entry->is_regular_file(unreadable) ? entry->file_size(unreadable) : 0});
  if (error)
    return llvm::createFileError(folder, error);
  llvm::sort(entries, [](const Entry &a, const Entry &b) {
    return a.isFolder != b.isFolder ? a.isFolder
                                    : llvm::StringRef(a.name).compare_numeric(b.name) < 0;
  });
  if (folder != "/")
    entries.insert(entries.begin(), {"..", true, 0});
  return entries;
}

std::pair<std::string, std::string> FileDialog::typedPath() const {
  // As in a shell's editor, `//` or `/~/` starts the path anew, so a whole path can be typed or
  // pasted after the folder that is offered.
  llvm::StringRef typed = path;
  for (llvm::StringRef restart : {"//", "/~/"})
    if (size_t at = typed.rfind(restart); at != llvm::StringRef::npos)
      typed = typed.substr(at + 1);
  llvm::SmallString<128> expanded;
  llvm::sys::fs::expand_tilde(typed, expanded);
  fs::path full = fs::path(startFolder) / expanded.c_str();
  if (typed.ends_with("/"))
    full /= "";
  return {(full.parent_path() / "").lexically_normal(), full.filename()};
}

void FileDialog::setPath(std::string next) {
  path = std::move(next);
  ++revision;
  confirmingReplace = false;
}

void FileDialog::filter(const std::shared_ptr<const Listing> &listing) {
  if (filtered == listing && filteredFor == path)
    return;
  filtered = listing;
  filteredFor = path;
  shown.clear();
  highlighted.reset();
  scroll.place(0);
  if (!listing)
    return;
  std::string name = typedPath().second;
  for (const Entry &entry : *listing) {
    bool hidden = entry.name.starts_with('.') && entry.name != ".." && !name.starts_with('.');
    if (!hidden && (isSaving() || llvm::StringRef(entry.name).contains_insensitive(name)))
      shown.push_back(&entry);
  }
  // Enter opens the file of just this name, or else the first that matches.
  if (!isSaving() && !name.empty() && !shown.empty()) {
    auto exact = llvm::find_if(shown, [&](const Entry *entry) { return entry->name == name; });
    highlighted = exact == shown.end() ? 0 : exact - shown.begin();
  }
}

void FileDialog::pick(const Entry &entry) {
  auto [folder, name] = typedPath();
  if (entry.isFolder)
    return setPath(fs::path(folder + entry.name + "/").lexically_normal().string() +
                   (isSaving() ? name : ""));
  setPath(folder + entry.name);
  if (!isSaving())
    accept();
}

void FileDialog::accept() {
  auto [folder, name] = typedPath();
  if (name.empty())
    return;
  std::error_code unreadable;
  if (purpose != Purpose::SaveFolder && fs::is_directory(folder + name, unreadable))
    return setPath(fs::path(folder + name + "/").lexically_normal());
  if (isSaving() && fs::exists(folder + name, unreadable) &&
      !std::exchange(confirmingReplace, true))
    return;
  open = false;
  onChosen(folder + name);
}

void FileDialog::drawEntries(Rect area, const DialogContext &context) {
  fill(area, Role::Editor);
  std::string folder = typedPath().first;
  Loaded<Listing> listing = listings.get(folder, 0, [folder] { return list(folder); });
  filter(listing.ready() ? listing.value : nullptr);
  if (!listing.error.empty())
    return EmptyState{Icon::Folder, "This folder cannot be read", listing.error}.draw(area,
                                                                                      context);
  if (!await(listing, "Reading the folder…", area, context))
    return;
  if (shown.empty() && !listing.working)
    return EmptyState{Icon::Search, "No file matches"}.draw(area, context);
  moveHighlight(context.key, highlighted, shown.size(), scroll);
  scroll.draw(area.inset(0, em(0.25f)), shown.size(), em(1.6f), [&](size_t index, Rect row) {
    const Entry &entry = *shown[index];
    row = row.inset(em(0.6f), 0);
    Interaction mouse = listRow({"entry", index}, row, highlighted == index);
    // One click is enough, so the second of a double click must not pick from the next folder.
    if (mouse.pressed && !mouse.doubleClicked)
      pick(entry);
    row = row.inset(em(0.5f), 0);
    icon(row.cutLeft(em(1)),
         entry.name == ".." ? Icon::ArrowUp
         : entry.isFolder   ? Icon::Folder
                            : Icon::File,
         entry.isFolder ? Role::Accent : Role::Weak);
    row.cutLeft(em(0.5f));
    if (!entry.isFolder)
      textIn(row, formatBytes(entry.bytes), {Role::Faint, Font::Small, Align::Right});
    text(row, entry.name, {Role::Text, Font::Body, Align::Left, Cut::Middle});
  });
}

void FileDialog::drawButtons(Rect row) {
  // A folder of dumps is a source too.
  if (auto [folder, name] = typedPath();
      purpose == Purpose::OpenSource && name.empty() && !highlighted) {
    if (Button{.label = "Open This Folder"}.drawIn("folder", row)) {
      open = false;
      onChosen(folder);
    }
  }
  llvm::StringRef verb = confirmingReplace ? "Replace" : !isSaving() ? "Open" : "Save";
  if (Button{.label = verb, .look = Button::Look::Primary}.drawIn("accept", row, Align::Right))
    highlighted && !isSaving() ? pick(*shown[*highlighted]) : accept();
  open &= !Button{.label = "Cancel"}.drawIn("cancel", row, Align::Right);
  if (confirmingReplace)
    text(row,
         "“" + typedPath().second + "” exists. " +
             (purpose == Purpose::SaveFolder ? "Replace the steps in it?" : "Replace it?"),
         {Role::Warning, Font::Body, Align::Left, Cut::Middle});
}

bool FileDialog::draw(const DialogContext &context) {
  modal(em(42), em(30), [&](Rect card) {
    float padding = em(1.1f);
    text(card.cutTop(em(2.6f)).inset(padding, 0).cutBottom(em(2)), title,
         {Role::Text, Font::Heading});
    if (TextField{"", Font::Body, true}.draw({"path", revision},
                                             card.cutTop(em(2.7f)).inset(padding, 0), path))
      confirmingReplace = false;
    Rect buttons = card.cutBottom(em(3)).inset(padding, 0);
    drawEntries(card.inset(hairline(), 0), context);
    drawButtons(buttons);
  });
  if (context.key == "Enter" && open)
    highlighted ? pick(*shown[*highlighted]) : accept();
  return open;
}

} // namespace passlens::views
