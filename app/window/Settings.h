// What is remembered between runs, under the XDG folders. A missing or damaged file gives defaults.
#pragma once

#include "views/Preferences.h"
#include "views/shell/Welcome.h"

namespace passlens::window {

constexpr float kSmallestZoom = 0.7f, kLargestZoom = 2.5f;

views::Preferences loadPreferences();
llvm::Error savePreferences(const views::Preferences &preferences);
/// Returns false for a command that is not about them.
bool changePreferences(views::Preferences &preferences, views::Command command);

std::vector<std::string> loadRecentFiles();
/// Adds to the stored list, which another window may have changed.
llvm::Error addRecentFile(const std::string &path);

/// The default one is first.
std::vector<views::Sample> findSamples();

} // namespace passlens::window
