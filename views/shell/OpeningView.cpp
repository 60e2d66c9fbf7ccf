#include "views/shell/OpeningView.h"

#include "core/ir/Folding.h"
#include "views/States.h"
#include "views/code/NumberedLines.h"
#include "views/shell/Bars.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace passlens::views {

using namespace ui;

namespace {

/// The head is shown at once. The rest is only worth reading if the source is slow to open.
constexpr uint64_t kHeadBytes = 256 << 10, kMostBytes = 256 << 20;
constexpr std::chrono::milliseconds kHeadAloneFor{700};
constexpr size_t kShownLineBytes = 4096;

} // namespace

OpeningView::OpeningView(const SourceOptions &source, std::string title,
                         const std::function<void()> &wake)
    : path(source.command.empty() && source.path != "-" ? source.path : ""),
      title(std::move(title)), texts(wake) {}

llvm::Expected<OpeningView::FileText> OpeningView::read(const std::string &path, uint64_t limit) {
  // To read a pipe would take its bytes from the session.
  uint64_t size = 0;
  if (!llvm::sys::fs::is_regular_file(path) || llvm::sys::fs::file_size(path, size))
    return FileText{};
  auto buffer = llvm::MemoryBuffer::getFileSlice(path, std::min(size, limit), 0,
                                                 /*IsVolatile=*/true);
  if (!buffer || (*buffer)->getBuffer().take_front(kHeadBytes).contains('\0'))
    return FileText{};
  FileText text{std::move(*buffer)};
  llvm::append_range(text.lines, llvm::split(text.buffer->getBuffer().rtrim('\n'), '\n'));
  return text;
}

void OpeningView::draw(Rect area, const Context &context) {
  bool wantsAll = std::chrono::steady_clock::now() - started > kHeadAloneFor;
  uint64_t limit = wantsAll && shown ? kMostBytes : kHeadBytes;
  Loaded<FileText> loaded =
      texts.get(std::to_string(limit), limit, [path = path, limit] { return read(path, limit); });
  if (loaded.ready() && !loaded.value->lines.empty() &&
      std::exchange(shown, loaded.value) != loaded.value)
    column.reset(shown->lines.size());
  if (!shown)
    return EmptyState{.title = "Opening " + title + "…", .action = Command::Cancel}.draw(area,
                                                                                         context);
  drawActivityBar(area.cutBottom(em(1.65f)), "Opening " + title + "; this is the text of the file",
                  context);
  drawText(area, context);
}

void OpeningView::drawText(Rect area, const Context &context) {
  Panel panel("file", area);
  auto colour = [&](size_t index) {
    llvm::StringRef line = shown->lines[index];
    return CodeLine(ir::foldLine(line.take_front(kShownLineBytes)) +
                    (line.size() > kShownLineBytes ? "…" : ""));
  };
  area.cutTop(em(0.4f));
  NumberedLines{shown->buffer->getBuffer(), shown->lines.size(), colour}.draw(area, column, scroll,
                                                                              context);
}

} // namespace passlens::views
