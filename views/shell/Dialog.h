// What covers the window until the user answers it. One is open at a time.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

struct DialogContext : Actions {
  /// Null while no source is open.
  const Context *source;
  /// The key that was pressed for the dialog, if any. Esc closes any dialog and is not passed on.
  llvm::StringRef key;
};

class Dialog {
public:
  virtual ~Dialog() = default;
  /// Returns whether it stays open.
  virtual bool draw(const DialogContext &context) = 0;
};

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

/// Moves the highlighted one of `count` rows as `key` asks, and keeps it in view. Returns whether
/// it was such a key.
bool moveHighlight(llvm::StringRef key, std::optional<size_t> &row, size_t count,
                   ui::RowScroll &scroll);

} // namespace passlens::views
