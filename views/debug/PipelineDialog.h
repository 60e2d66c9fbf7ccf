// Edits the pipeline, and forks the run from the first pass that differs.
#pragma once

#include "core/debug/PassCompletion.h"
#include "core/debug/PipelineDraft.h"
#include "views/debug/ForkStarter.h"
#include "views/debug/PassHelp.h"

namespace passlens::views {

class PipelineDialog : public Dialog {
public:
  /// With `skipsStep` it forks at once without the selected step, and stays only if that fails.
  PipelineDialog(Host &host, bool skipsStep);

  bool draw(const DialogContext &context) override;
  bool takesKey(llvm::StringRef key) const override;
  std::string unsavedWork() const override;

private:
  debug::Catalog passes() const;
  bool isKnown(const PassInfo &pass) const;
  void startFork();

  void select(size_t row);
  /// Replaces what is in the field.
  void type(std::string text);
  void rewriteRow(llvm::StringRef option = "");
  void commit();
  void pressOnRows(llvm::StringRef key);
  void pressOnField(llvm::StringRef key);

  void drawField(ui::Rect row);
  void drawRow(size_t index, ui::Rect row);
  void drawChoices(ui::Rect area);
  void drawHelp(ui::Rect area, const DialogContext &context);
  void drawProblems(ui::Rect &area);
  bool drawFooter(ui::Rect row, const DialogContext &context);

  Host &host;
  debug::PipelineDraft draft;
  Analysis<std::vector<catalog::PassDoc>> listing;
  Loaded<std::vector<catalog::PassDoc>> registered;

  size_t selected;
  /// The first row that a fork would run.
  size_t firstToRun = 0;
  bool isDragging = false;
  ui::RowScroll rowScroll, choiceScroll;
  /// What a click asked for, which waits until the rows are drawn.
  std::function<void()> action;

  std::string typed, typingProblem;
  /// Part of the field's id, so that it takes a new text.
  size_t retypings = 0;
  /// The field holds the selected row, and not passes to add after it.
  bool isRewriting = false;
  std::optional<std::string> completed;
  debug::Completions completions;
  std::optional<size_t> choice;

  PassHelp help;
  ForkStarter starter;
};

} // namespace passlens::views
