// The application's requests that reach outside the window: sources, files and the clipboard.
#include "app/window/Application.h"

#include "app/window/Exports.h"
#include "app/window/Settings.h"
#include "views/Assets.h"
#include "views/Format.h"
#include "views/shell/FileDialog.h"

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

void Application::open(const OpenFile &request) {
  SourceOptions source = options.stepping;
  source.path = request.path;
  source.command = request.command;
  // The samples are written for the built-in pipeline, whatever the first source was opened with.
  if (request.path.starts_with(assetPath("samples")) && request.path != options.source) {
    source.pipeline.reset();
    source.devices.clear();
  }
  if (request.pipeline)
    source.pipeline = request.pipeline;
  // The flag is no consent to the pipelines of the files that are opened later.
  source.runsReproducer &=
      request.path == options.source.value_or("") && request.command == options.stepping.command;
  source.isWatched = true;
  while (!dialogs.empty())
    closeDialog(dialogs.back().get());
  retire(std::move(openingView));
  runs.open(source);
}

bool Application::manageRuns(Command command) {
  Workspace *run = runs.front();
  auto frontAlone = [&] {
    return llvm::ArrayRef(
        *llvm::find_if(runs.all(), [&](const auto &other) { return other.get() == run; }));
  };
  switch (command) {
  case Command::Open:
    chooseFile({"Open a module, a trace or a log", FilePurpose::OpenSource, "",
                [this](const std::string &path) { handle(OpenFile{path}); }});
    break;
  case Command::CompareWith:
    chooseFile({"Compare with a trace, a log or a module", FilePurpose::OpenSource, "",
                [this, run](const std::string &path) {
                  SourceOptions other = options.stepping;
                  other.runsReproducer = false;
                  other.path = path;
                  run->compareWith(other);
                }});
    break;
  case Command::CompareWithOrigin:
    // The original is compared with its newest fork.
    if (const Workspace &newest = *runs.all().back(); !run->origin)
      run->compareWith(newest.session, newest.runTitle());
    else
      run->compareWith(run->origin->session, run->origin->title);
    break;
  case Command::NextRun:
    runs.showNext();
    break;
  case Command::Restart:
    unlessWorkIsLost("Restart", frontAlone(), [this] { runs.restart(); }, /*isRestart=*/true);
    break;
  case Command::CloseRun:
    unlessWorkIsLost("Close the fork", frontAlone(), [this] { runs.closeFront(); });
    break;
  case Command::Close:
    unlessWorkIsLost("Close", runs.all(), [this] {
      suggestions.recentFiles = loadRecentFiles();
      runs.closeAll();
    });
    break;
  case Command::Quit:
    unlessWorkIsLost("Quit", runs.all(), [this] { quit = true; });
    break;
  default:
    return false;
  }
  return true;
}

void Application::updateRuns() {
  using enum Runs::Outcome::Kind;
  Runs::Outcome outcome = runs.update(chosen.watchesFile, /*holdsStill=*/!dialogs.empty());
  if (runs.front() || !runs.opening())
    retire(std::move(openingView));
  if (outcome.kind == Failed)
    showError("Cannot open " + outcome.title, outcome.error);
  if (outcome.kind == ReloadFailed)
    notice = outcome.error;
  if (outcome.kind == Reloaded)
    notice = outcome.title + " changed, and was run again";
  if (outcome.kind != Opened)
    return;
  notice.clear();
  const SourceOptions &source = runs.front()->source;
  if (fs::path file = absolutePath(source.path); source.path != "-" && source.command.empty() &&
                                                 !file.string().starts_with(assetPath("samples"))) {
    lastFolder = file.parent_path();
    remember([file] { return addRecentFile(file); });
  }
}

void Application::chooseFile(ChooseFile choice) {
  fs::path start = absolutePath(lastFolder.empty() ? "." : lastFolder) / choice.suggestedName;
  showDialog(std::make_unique<FileDialog>(
      std::move(choice.title), choice.purpose, start, wake,
      [this, onChosen = std::move(choice.onChosen)](const std::string &path) {
        lastFolder = fs::path(path).parent_path();
        answers.emplace_back([onChosen, path] { onChosen(path); });
      }));
}

bool Application::isChoosingFile() const {
  return !dialogs.empty() && dynamic_cast<const FileDialog *>(dialogs.back().get());
}

bool Application::startExport(Command command) {
  std::optional<Export> job = exportFor(command, *runs.front());
  if (!job)
    return false;
  auto finish = [this, command, session = std::weak_ptr(runs.front()->session)](
                    const std::string &path, const std::string &error) {
    notice = error.empty() ? "Saved " + path : "";
    if (!error.empty())
      return showError("Cannot write " + fs::path(path).filename().string(), error);
    for (const auto &run : runs.all())
      if (command == Command::SaveTrace && run->session == session.lock())
        run->traceSaved(path);
      else
        run->traceReplaced(path);
  };
  llvm::StringRef title = info(command).label;
  title.consume_back("…");
  chooseFile({title.str(), FilePurpose::Save, job->suggestedName,
              [this, finish, write = job->write](const std::string &path) {
                notice = "Writing " + path + "…";
                writer.add([finish, write, path](const std::stop_token &) {
                  return
                      [finish, path, error = llvm::toString(write(path))] { finish(path, error); };
                });
              }});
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

void Application::copy(const CopyIr &request, const Workspace &run) {
  if (request.step >= run.model.steps().size())
    return;
  std::shared_ptr<const Step> step = run.model.steps()[request.step];
  writer.add([this, step, range = request.range](const std::stop_token &) -> TaskQueue::Completion {
    auto text = step->text(Literals::Full);
    if (!text)
      return [this, error = llvm::toString(text.takeError())] { showError("Cannot copy", error); };
    return [this, part = range.in(*text).take_front(kMaxCopiedBytes + 1).str()] { copy(part); };
  });
}

void Application::copy(const std::string &text) {
  if (text.size() > kMaxCopiedBytes)
    return showError("Too much to copy",
                     "The clipboard takes up to " + formatBytes(kMaxCopiedBytes) +
                         ". Select less, or save the IR with File → Export IR.");
  ui::copyToClipboard(text);
  notice = "Copied " + formatCount(llvm::StringRef(text).rtrim('\n').count('\n') + 1, "line");
}

} // namespace passlens::window
