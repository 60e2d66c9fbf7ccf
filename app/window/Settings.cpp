#include "app/window/Settings.h"

#include "core/support/Files.h"
#include "views/Assets.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

namespace passlens::window {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr size_t kRecentFiles = 6;

fs::path xdgFile(const char *variable, const char *underHome, const char *name) {
  const char *folder = std::getenv(variable);
  if (folder && fs::path(folder).is_absolute())
    return fs::path(folder) / "passlens" / name;
  llvm::SmallString<128> home;
  llvm::sys::path::home_directory(home);
  return fs::path(home.c_str()) / underHome / "passlens" / name;
}

fs::path preferencesFile() { return xdgFile("XDG_CONFIG_HOME", ".config", "window.json"); }
fs::path recentFilesFile() { return xdgFile("XDG_STATE_HOME", ".local/state", "recent.json"); }

json load(const fs::path &file) {
  return json::parse(std::ifstream(file), nullptr, /*allow_exceptions=*/false);
}

llvm::Error store(const fs::path &file, const json &value) {
  if (std::error_code error = llvm::sys::fs::create_directories(file.parent_path().string()))
    return llvm::createFileError(file.parent_path().string(), error);
  return writeFile(file.string(), {}, [&](llvm::raw_ostream &out) {
    out << value.dump(2, ' ', false, json::error_handler_t::replace) << "\n";
    return llvm::Error::success();
  });
}

} // namespace

views::Preferences loadPreferences() {
  views::Preferences preferences;
  json stored = load(preferencesFile());
  if (!stored.is_object())
    return preferences;
  preferences.lightTheme = stored["theme"] == "light";
  preferences.unifiedDiff = stored["unifiedDiff"] == true;
  preferences.wrapLines = stored["wrapLines"] != false;
  preferences.hidesUnchanged = stored["hideUnchangedSteps"] == true;
  preferences.watchesFile = stored["watchFile"] != false;
  if (stored["zoom"].is_number())
    preferences.zoom = std::clamp(stored["zoom"].get<float>(), kSmallestZoom, kLargestZoom);
  for (const auto &pane : stored["panes"].items())
    if (pane.value().is_number())
      preferences.panes[pane.key()] = pane.value();
  return preferences;
}

llvm::Error savePreferences(const views::Preferences &preferences) {
  return store(preferencesFile(), {{"theme", preferences.lightTheme ? "light" : "dark"},
                                   {"unifiedDiff", preferences.unifiedDiff},
                                   {"wrapLines", preferences.wrapLines},
                                   {"hideUnchangedSteps", preferences.hidesUnchanged},
                                   {"watchFile", preferences.watchesFile},
                                   {"zoom", std::round(preferences.zoom * 100) / 100.0},
                                   {"panes", preferences.panes}});
}

bool changePreferences(views::Preferences &preferences, views::Command command) {
  using enum views::Command;
  if (auto toggle = views::Preferences::toggledBy(command))
    preferences.*toggle = !(preferences.*toggle);
  else if (command == ZoomIn || command == ZoomOut)
    preferences.zoom =
        std::clamp((std::round(preferences.zoom * 10) + (command == ZoomIn ? 1 : -1)) / 10,
                   kSmallestZoom, kLargestZoom);
  else if (command == ResetZoom)
    preferences.zoom = 1;
  else if (command == ResetLayout)
    preferences.panes.clear();
  else
    return false;
  return true;
}

std::vector<std::string> loadRecentFiles() {
  std::vector<std::string> files;
  if (json stored = load(recentFilesFile()); stored.is_array())
    for (const json &file : stored)
      if (file.is_string() && files.size() < kRecentFiles)
        files.push_back(file);
  return files;
}

llvm::Error addRecentFile(const std::string &path) {
  std::vector<std::string> files = loadRecentFiles();
  std::erase(files, path);
  files.insert(files.begin(), path);
  return store(recentFilesFile(), files);
}

std::vector<views::Sample> findSamples() {
  std::vector<views::Sample> samples;
  std::error_code missing;
  for (const fs::directory_entry &entry :
       fs::directory_iterator(views::assetPath("samples"), missing)) {
    std::string line;
    std::getline(std::ifstream(entry.path()), line);
    if (entry.path().extension() == ".mlir")
      samples.push_back({entry.path(), llvm::StringRef(line).ltrim("/ ").str()});
  }
  std::ranges::sort(samples, {}, [](const views::Sample &sample) {
    return std::pair(!sample.path.ends_with("/default.mlir"), sample.path);
  });
  return samples;
}

} // namespace passlens::window
