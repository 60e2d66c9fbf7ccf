// Finds a command, a file, a pass, a symbol, a line or some text by typing.
#pragma once

#include "views/shell/Dialog.h"
#include "views/shell/Welcome.h"

namespace passlens::views {

class Palette : public Dialog {
public:
  /// The first character of the query chooses what is searched, if it is one of these.
  static constexpr char kSteps = '#', kSymbols = '@', kLine = ':', kText = '/', kHistory = '~',
                        kAllSteps = '?';

  Palette(std::string query, Suggestions suggestions)
      : query(std::move(query)), suggestions(std::move(suggestions)) {}
  bool draw(const DialogContext &context) override;

private:
  struct Item {
    ui::Icon icon;
    std::string label, note;
    llvm::StringRef key;
    Request request;
  };

  void search(const DialogContext &context);
  void offer(llvm::StringRef words, Item item);
  void offerCommandsAndFiles(const Actions &actions);
  void offerSteps(llvm::StringRef words, const Model &model);
  void offerSymbols(llvm::StringRef words, const Context &source, bool forHistory);
  void offerLine(llvm::StringRef number, const Context &source);
  void offerText(llvm::StringRef text, const Context &source);
  void offerMatchingSteps(llvm::StringRef pattern, const Model &model);
  /// Returns the item that was clicked.
  std::optional<size_t> drawItems(ui::Rect area);

  std::string query;
  Suggestions suggestions;
  /// The query that `items` answer. There is none while an analysis is at work.
  std::optional<std::string> answered;
  std::vector<Item> items;
  std::string footer;
  std::optional<size_t> highlighted;
  /// Enter was pressed, and takes effect once the query is answered.
  bool accepting = false;
  ui::RowScroll scroll;
};

} // namespace passlens::views
