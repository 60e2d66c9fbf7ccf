#include "views/ui/ImGuiVersion.h"

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if IMGUI_VERSION_NUM < 19200
#include <imgui_freetype.h>
#endif

namespace passlens::ui {

#if IMGUI_VERSION_NUM >= 19200

// Glyphs are rasterized on demand, at the right density, by the loader ImGui was built with.
void beginFontAtlas() { ImGui::GetIO().Fonts->ClearFonts(); }
void endFontAtlas(float pixelDensity) {}
float rasterSize(float size, float pixelDensity) { return size; }
void pushFont(SizedFont font) { ImGui::PushFont(font.face, font.size); }

#else

void beginFontAtlas() {
  ImFontAtlas &atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
}

void endFontAtlas(float pixelDensity) {
  ImGui::GetIO().FontGlobalScale = 1 / pixelDensity;
  // The first call makes the back end's other objects. They must stay: 1.86 would take new
  // buffers for as large as the old ones, and draw nothing.
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

float rasterSize(float size, float pixelDensity) { return std::round(size * pixelDensity); }
void pushFont(SizedFont font) { ImGui::PushFont(font.face); }

#endif

void setModifiers(bool control, bool shift) {
  // Older back ends go by the keys that they are handed.
#if IMGUI_VERSION_NUM >= 18900
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
#endif
}

void setMouse(Point position, const std::array<bool, 3> &buttons) {
  ImGuiIO &io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
  // The caller already hands over one change a frame.
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(position.x, position.y);
  for (int button = 0; button < static_cast<int>(buttons.size()); ++button)
    io.AddMouseButtonEvent(button, buttons[button]);
#else
  io.MousePos = {position.x, position.y};
  std::ranges::copy(buttons, io.MouseDown);
#endif
}

} // namespace passlens::ui
