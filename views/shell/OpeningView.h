// What is shown until a source has its first step: for a module, the text of its file.
#pragma once

#include "views/code/CodeColumn.h"

namespace passlens::views {

class OpeningView {
public:
  OpeningView(const SourceOptions &source, std::string title, const std::function<void()> &wake);
  /// The model of `context` has no step.
  void draw(ui::Rect area, const Context &context);

private:
  struct FileText {
    std::unique_ptr<llvm::MemoryBuffer> buffer;
    std::vector<llvm::StringRef> lines;
  };
  static llvm::Expected<FileText> read(const std::string &path, uint64_t limit);
  void drawText(ui::Rect area, const Context &context);

  const std::string path, title;
  const std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
  Analysis<FileText> texts;
  std::shared_ptr<const FileText> shown;
  CodeScroll scroll;
  CodeColumn column{scroll};
};

} // namespace passlens::views
