// What covers the window until the user answers it. One is open at a time.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

struct DialogContext : Actions {
  /// Null while no source is open.
  const Context *source;
  /// The key that was pressed for the dialog, if any. Esc closes the dialog instead.
  llvm::StringRef key;
};

class Dialog {
public:
  virtual ~Dialog() = default;
  /// Returns whether it stays open.
  virtual bool draw(const DialogContext &context) = 0;
  /// Whether it wants a key that would else move or press the focus ring, or close it.
  virtual bool takesKey(llvm::StringRef key) const { return false; }
  /// Called when a dialog that covered it has closed.
  virtual void uncovered() {}
  /// What it holds that quitting would lose, such as "a note".
  virtual std::string unsavedWork() const { return ""; }
};

enum class FilePurpose : uint8_t { Open, OpenSource, Save, SaveFolder };

/// Says that something failed, and why.
class ErrorDialog : public Dialog {
public:
  ErrorDialog(std::string title, std::string detail)
      : title(std::move(title)), detail(std::move(detail)) {}
  bool draw(const DialogContext &context) override;

private:
  std::string title, detail;
  ui::PageScroll scroll;
};

/// A modal card with a heading, a text, and a row of buttons.
void drawMessageCard(ui::Icon mark, ui::Role role, llvm::StringRef title, llvm::StringRef detail,
                     ui::PageScroll &scroll, llvm::function_ref<void(ui::Rect row)> drawButtons);

/// Moves the highlighted one of `count` rows as `key` asks, and keeps it in view. Returns whether
/// it was such a key.
bool moveHighlight(llvm::StringRef key, std::optional<size_t> &row, size_t count,
                   ui::RowScroll &scroll);

} // namespace passlens::views
