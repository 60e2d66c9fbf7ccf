// All that differs between Dear ImGui 1.86 and 1.92.
#pragma once

#include "views/ui/Fonts.h"
#include "views/ui/Rect.h"

#include <array>

namespace passlens::ui {

/// Fonts are added between these two calls, each at `rasterSize`.
void beginFontAtlas();
void endFontAtlas(float pixelDensity);
float rasterSize(float size, float pixelDensity);

void pushFont(SizedFont font);

/// Overrides what the platform back end polled. Call just before `ImGui::NewFrame`.
void setMouse(Point position, const std::array<bool, 3> &buttons);
/// Likewise after each key that is handed over, since a key may wait for some frames.
void setModifiers(bool control, bool shift);

} // namespace passlens::ui
