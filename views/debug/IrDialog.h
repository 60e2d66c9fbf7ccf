// Edits the IR of a step, here or in the user's editor, and forks the run from it.
#pragma once

#include "core/debug/ExternalEditor.h"
#include "views/debug/CodeEditor.h"
#include "views/debug/ForkStarter.h"

namespace passlens::views {

class IrDialog : public Dialog {
public:
  IrDialog(Host &host, bool opensOutside);

  bool draw(const DialogContext &context) override;
  bool takesKey(llvm::StringRef key) const override;
  std::string unsavedWork() const override;

private:
  using Outside = std::shared_ptr<debug::ExternalEdit>;

  void load(uint32_t line, bool opensOutside);
  void startFork();
  void openOutside();
  /// Waits in the background for the next save, or for the editor to end.  `start` is the epoch
  /// once the editor has handed the file over.
  void watch(const Outside &edit, std::chrono::steady_clock::time_point start);
  bool hasKeyboard() const;
  void drawHeader(ui::Rect row, const DialogContext &context);
  bool drawFooter(ui::Rect row, const DialogContext &context);

  Fork fork;
  /// The pass that failed on this IR, if that was the selected step.
  std::string failedPass;
  bool runsPasses = true;
  std::unique_ptr<CodeEditor> editor;
  bool isFinding = false, wasFound = true;
  std::string wanted;
  /// The name of the editor that has the text open.
  std::string outsideEditor;
  size_t outsideSaves = 0;
  ForkStarter starter;
  TaskQueue queue;
};

} // namespace passlens::views
