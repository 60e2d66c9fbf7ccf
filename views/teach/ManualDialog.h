// The documentation of all passes and ops: a list to search, beside the page of one.
#pragma once

#include "core/catalog/Pages.h"
#include "views/shell/Dialog.h"

namespace passlens::views {

class ManualDialog : public Dialog {
public:
  /// Gives the name of the pass or op to open at. It runs in the background.
  using FindSubject = std::function<std::string()>;

  ManualDialog(FindSubject findSubject, const Model &model)
      : findSubject(std::move(findSubject)), flags(model.stepping), isForLog(model.isLog()),
        loading(model.wake) {}

  bool draw(const DialogContext &context) override;

private:
  struct Entry {
    std::string name, summary;
    /// One of these is set.
    std::optional<catalog::PassDoc> pass;
    const catalog::IrDoc *ir = nullptr;
  };
  struct Contents {
    /// Sorted by name.
    std::vector<Entry> entries;
    std::string subject;
  };

  static llvm::Expected<Contents> read(const FindSubject &findSubject, const SourceOptions &flags,
                                       const std::stop_token &stop);
  void search();
  void drawList(ui::Rect area, llvm::StringRef key);
  void drawPage(ui::Rect area, llvm::StringRef key);

  FindSubject findSubject;
  SourceOptions flags;
  bool isForLog;
  Analysis<Contents> loading;
  std::shared_ptr<const Contents> contents;

  std::string query;
  std::optional<std::string> answered;
  std::vector<const Entry *> matches;
  std::optional<size_t> highlighted;
  ui::RowScroll list;

  const Entry *shown = nullptr;
  std::vector<catalog::Block> page;
  ui::PageScroll scroll;
};

} // namespace passlens::views
