#include "app/window/Window.h"

#include "app/window/Application.h"
#include "app/window/Platform.h"
#include "core/ir/Tables.h"
#include "views/Assets.h"

#include <nlohmann/json.hpp>

#include <chrono>
#include <filesystem>
#include <fstream>

namespace passlens {
namespace {

using namespace window;
using views::assetPath;

/// Popups, hovering and requests each take a frame to show.
constexpr int kFramesAfterEvent = 3;
/// Slow, since without a graphics card each frame takes time from the passes.
constexpr double kAnimationSeconds = 1.0 / 12;
/// For this long after a key, a frame that still waits for its answer is not worth its pixels.
constexpr double kAnswerSeconds = 0.04;

/// In seconds, on the clock of Python's `time.monotonic`.
double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

llvm::Error useTheme(bool light) {
  return ui::loadTheme(assetPath(light ? "themes/light.json" : "themes/dark.json"));
}

/// Tells a test what is on screen, and where.
void writeReport(const std::string &path, const ui::FrameReport &report, nlohmann::json all) {
  auto corners = [](ui::Rect box) {
    return nlohmann::json{box.left, box.top, box.right, box.bottom};
  };
  for (const auto &[text, panel, box] : *report.texts)
    all["texts"].push_back({{"text", text}, {"panel", panel}, {"box", corners(box)}});
  for (const auto &[name, area] : report.panels)
    all["panels"][name] = corners(area);
  std::ofstream(path + ".new") << all.dump(-1, ' ', false,
                                           nlohmann::json::error_handler_t::replace);
  std::error_code unwritable;
  std::filesystem::rename(path + ".new", path, unwritable);
}

llvm::Error runFrames(Platform &platform, Application &application) {
  const char *reportPath = std::getenv("PASSLENS_FRAME_REPORT");
  std::optional<bool> lightTheme;
  double pressedAt = 0, answerDue = 0;
  int framesLeft = kFramesAfterEvent;
  for (size_t frame = 0;; ++frame) {
    double began = now();
    application.update();
    FrameInput input = platform.takeInput();
    if (!input.key.empty()) {
      pressedAt = began;
      // A held key must not put off every frame.
      answerDue = answerDue ? answerDue : began + kAnswerSeconds;
      application.press(input.key);
    }
    if (platform.takeCloseRequest())
      application.handle(views::Command::Quit);
    if (input.droppedFile)
      application.handle(views::OpenFile{*input.droppedFile});

    const views::Preferences &preferences = application.preferences();
    if (std::exchange(lightTheme, preferences.lightTheme) != preferences.lightTheme)
      if (llvm::Error error = useTheme(*lightTheme))
        return error;
    bool fontsChanged =
        ui::updateFonts(platform.scale() * preferences.zoom, platform.pixelDensity());
    platform.setTitle(application.title());
    platform.beginFrame();
    application.draw(ui::beginFrame(reportPath != nullptr));
    ui::FrameReport report = ui::endFrame();
    double built = now();
    bool isShown = fontsChanged || !report.animating || built >= answerDue;
    if (isShown) {
      platform.present(fontsChanged);
      answerDue = 0;
    }

    bool settling = --framesLeft > 0;
    if (reportPath && isShown)
      writeReport(reportPath, report,
                  {{"frame", frame},
                   {"presses", platform.pressesHandled()},
                   {"choosesFile", application.isChoosingFile()},
                   {"pressedAt", pressedAt},
                   {"buildSeconds", built - began},
                   {"shownAt", now()},
                   {"settled", !settling && !report.animating}});
    if (application.wantsToQuit())
      return llvm::Error::success();
    application.workAhead();
    std::optional<double> timeout;
    if (settling || report.animating)
      timeout = settling ? 0 : isShown ? kAnimationSeconds : answerDue - built;
    if (platform.waitForInput(timeout) || !timeout)
      framesLeft = kFramesAfterEvent;
  }
}

} // namespace

llvm::Error runWindow(const WindowOptions &options) {
  ir::keepHeapInHugePages();
  auto platform = Platform::open();
  if (!platform)
    return platform.takeError();
  if (llvm::Error error = ui::loadFonts(assetPath("fonts")))
    return error;
  Application application(options, &Platform::wake);
  llvm::Error error = runFrames(**platform, application);
  // Files that are being written are finished out of sight.
  (*platform)->hide();
  application.update();
  return error;
}

} // namespace passlens
