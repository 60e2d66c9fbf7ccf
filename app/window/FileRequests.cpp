// The application's requests that reach outside the window: files and the clipboard.
#include "app/window/Application.h"

#include "app/window/Exports.h"
#include "app/window/Settings.h"
#include "views/Assets.h"
#include "views/Format.h"

#include <filesystem>

namespace passlens::window {

using namespace views;
namespace fs = std::filesystem;

namespace {

/// X11 cannot pass much more in one piece.
constexpr size_t kMaxCopiedBytes = 8'000'000;

fs::path absolutePath(const std::string &path) {
  std::error_code noWorkingFolder;
  return fs::absolute(path, noWorkingFolder).lexically_normal();
}

} // namespace

void Application::on(const OpenFile &request) {
  SourceOptions source = options.stepping;
  source.path = request.path;
  source.command = request.command;
  if (request.pipeline)
    source.pipeline = request.pipeline;
  // The flag is no consent to the pipelines of the files that are opened later.
  source.runsReproducer &=
      request.path == options.source.value_or("") && request.command == options.stepping.command;
  source.isWatched = true;
  retire(std::exchange(opening, std::make_unique<Workspace>(source, wake)));
  if (workspace && workspace->model.path == source.name()) {
    opening->inherit(*workspace);
    if (const OtherRun *other = workspace->model.otherRun.get(); other && other->source.path != "-")
      opening->compareWith(other->source, wake);
  }
}

void Application::finishOpening() {
  opening->update();
  const Model &model = opening->model;
  if (model.session.state == SessionState::Opening)
    return;
  if (model.steps().empty()) {
    showError("Cannot open " + opening->title(),
              model.session.error.empty() ? "It holds no steps." : model.session.error);
    return retire(std::move(opening));
  }
  fs::path file = absolutePath(model.path);
  if (model.path != "-" && opening->source.command.empty() &&
      !file.string().starts_with(assetPath("samples"))) {
    lastFolder = file.parent_path();
    remember([file] { return addRecentFile(file); });
  }
  // An open dialog may refer to the old source.
  if (workspace)
    setDialog(nullptr);
  retire(std::exchange(workspace, std::move(opening)));
}

void Application::chooseFile(llvm::StringRef title, FileDialog::Purpose purpose,
                             llvm::StringRef name,
                             std::function<void(const std::string &)> onChosen) {
  fs::path start = absolutePath(lastFolder.empty() ? "." : lastFolder) / name.str();
  setDialog(
      std::make_unique<FileDialog>(title.str(), purpose, start, wake,
                                   [this, onChosen = std::move(onChosen)](const std::string &path) {
                                     lastFolder = fs::path(path).parent_path();
                                     onChosen(path);
                                   }));
}

void Application::on(const ChooseInputFile &request) {
  chooseFile("Load an input from a .npy file", FileDialog::Purpose::Open, "",
             [this, request](const std::string &path) {
               on(SetInput{request.function, request.argument, "@" + path});
             });
}

bool Application::startExport(Command command) {
  std::optional<Export> job = exportFor(command, *workspace);
  if (!job)
    return false;
  llvm::StringRef title = info(command).label;
  title.consume_back("…");
  chooseFile(title, FileDialog::Purpose::Save, job->suggestedName,
             [this, write = job->write](const std::string &path) {
               notice = "Writing " + path + "…";
               writer.add([this, write, path](const std::stop_token &) {
                 return [this, path, error = llvm::toString(write(path))] {
                   notice = error.empty() ? "Saved " + path : "";
                   if (!error.empty())
                     showError("Cannot write " + fs::path(path).filename().string(), error);
                 };
               });
             });
  return true;
}

void Application::remember(std::function<llvm::Error()> write) {
  writer.add([this, write = std::move(write)](const std::stop_token &) {
    return [this, error = llvm::toString(write())] {
      if (!error.empty())
        notice = "Settings are not saved: " + error;
    };
  });
}

void Application::on(const CopyIr &request) {
  std::shared_ptr<const Step> step = workspace->model.steps()[request.step];
  writer.add([this, step, range = request.range](const std::stop_token &) -> TaskQueue::Completion {
    auto text = step->text(Literals::Full);
    if (!text)
      return [this, error = llvm::toString(text.takeError())] { showError("Cannot copy", error); };
    return [this, copy = CopyText{range.in(*text).take_front(kMaxCopiedBytes + 1).str()}] {
      on(copy);
    };
  });
}

void Application::on(const CopyText &request) {
  if (request.text.size() > kMaxCopiedBytes)
    return showError("Too much to copy",
                     "The clipboard takes up to " + formatBytes(kMaxCopiedBytes) +
                         ". Select less, or save the IR with File → Export IR.");
  ui::copyToClipboard(request.text);
  notice =
      "Copied " + formatCount(llvm::StringRef(request.text).rtrim('\n').count('\n') + 1, "line");
}

} // namespace passlens::window
