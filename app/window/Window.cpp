#include "app/window/Window.h"

#include "app/window/Application.h"
#include "app/window/Platform.h"
#include "views/Assets.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

namespace passlens {
namespace {

using namespace window;
using views::assetPath;

/// Popups, hovering and requests each take a frame to show.
constexpr int kFramesAfterEvent = 3;
constexpr double kAnimationSeconds = 1.0 / 20;

llvm::Error useTheme(bool light) {
  return ui::loadTheme(assetPath(light ? "themes/light.json" : "themes/dark.json"));
}

/// Tells a test what is on screen, and where.
void writeReport(const std::string &path, const ui::FrameReport &report, size_t frame,
                 size_t presses) {
  nlohmann::json texts = nlohmann::json::array();
  for (const auto &[text, panel, box] : *report.texts)
    texts.push_back(
        {{"text", text}, {"panel", panel}, {"box", {box.left, box.top, box.right, box.bottom}}});
  nlohmann::json all{
      {"frame", frame}, {"presses", presses}, {"settled", !report.animating}, {"texts", texts}};
  std::ofstream(path + ".new") << all.dump(-1, ' ', false,
                                           nlohmann::json::error_handler_t::replace);
  std::error_code unwritable;
  std::filesystem::rename(path + ".new", path, unwritable);
}

llvm::Error runFrames(Platform &platform, Application &application) {
  const char *reportPath = std::getenv("PASSLENS_FRAME_REPORT");
  std::optional<bool> lightTheme;
  int framesLeft = kFramesAfterEvent;
  for (size_t frame = 0; !platform.closeRequested() && !application.wantsToQuit(); ++frame) {
    application.update();
    FrameInput input = platform.takeInput();
    if (!input.key.empty())
      application.press(input.key);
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
    platform.present(fontsChanged);

    bool settling = --framesLeft > 0;
    if (reportPath) {
      ui::FrameReport told{report.animating || settling, report.texts};
      writeReport(reportPath, told, frame, platform.pressesHandled());
    }
    std::optional<double> timeout;
    if (settling || report.animating)
      timeout = settling ? 0 : kAnimationSeconds;
    if (platform.waitForInput(timeout) || !timeout)
      framesLeft = kFramesAfterEvent;
  }
  return llvm::Error::success();
}

} // namespace

llvm::Error runWindow(const WindowOptions &options) {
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
