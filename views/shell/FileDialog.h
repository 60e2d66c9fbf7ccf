// Chooses a file to open or to write, by typing its path or by browsing.
#pragma once

#include "views/shell/Dialog.h"

namespace passlens::views {

class FileDialog : public Dialog {
public:
  using Purpose = FilePurpose;

  /// `path` is a folder with its final slash, and for saving also a name to suggest.
  FileDialog(std::string title, Purpose purpose, std::string path,
             const std::function<void()> &wake, std::function<void(const std::string &)> onChosen);
  bool draw(const DialogContext &context) override;

private:
  struct Entry {
    std::string name;
    bool isFolder;
    uint64_t bytes;
  };
  using Listing = std::vector<Entry>;
  static llvm::Expected<Listing> list(const std::string &folder);

  bool isSaving() const { return purpose == Purpose::Save || purpose == Purpose::SaveFolder; }
  /// What was typed, as an absolute folder with its final slash, and a name.
  std::pair<std::string, std::string> typedPath() const;
  void setPath(std::string next);
  void filter(const std::shared_ptr<const Listing> &listing);
  void pick(const Entry &entry);
  void accept();
  void drawEntries(ui::Rect area, const DialogContext &context);
  void drawButtons(ui::Rect row);

  std::string title;
  Purpose purpose;
  std::string path;
  const std::string startFolder;
  std::function<void(const std::string &)> onChosen;
  /// Counts the times that the path was replaced, which the text field must be told.
  size_t revision = 0;
  Analysis<Listing> listings;
  std::shared_ptr<const Listing> filtered;
  std::string filteredFor;
  std::vector<const Entry *> shown;
  std::optional<size_t> highlighted;
  bool confirmingReplace = false, open = true;
  ui::RowScroll scroll;
};

} // namespace passlens::views
