#pragma once

#include "views/share/ShareFeature.h"

namespace passlens::views {

/// Asks which steps to export and as what, and then where to.
class ExportDialog : public Dialog {
public:
  ExportDialog(Host &host, const ShareFeature &feature);
  bool draw(const DialogContext &context) override;
  bool takesKey(llvm::StringRef key) const override;

private:
  void drawFormats(ui::Rect &card);
  void drawRange(ui::Rect row);
  llvm::Expected<Extract> chosenSteps() const;
  void askWhere(Extract extract) const;

  Host &host;
  const ShareFeature &feature;
  std::optional<size_t> format = 0;
  /// As `--from` and `--step` take them.
  std::string from = "0", to = "last";
  /// Counts the times that a button replaced those two.
  size_t presets = 0;
  bool withNotes = true;
  ui::RowScroll scroll;
};

} // namespace passlens::views
