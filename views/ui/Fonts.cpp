#include "views/ui/Fonts.h"

#include "views/ui/Frame.h"
#include "views/ui/ImGuiVersion.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fontconfig/fontconfig.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>
#include <set>

namespace passlens::ui {
namespace {

enum File : uint8_t { Regular, SemiBold, Monospace, Symbols };
constexpr std::array kFileNames = {"Inter-Regular.otf", "Inter-SemiBold.otf",
                                   "JetBrainsMono-Regular.ttf", "FontAwesome.otf"};

struct Face {
  File file;
  /// From ascender to descender at scale 1, which is how ImGui sizes a font.
  float size;
};
constexpr float kBodySize = 16, kCodeSize = 17;
/// One for each `Font`, then more sizes of the code font for zoomed graphs, smallest first.
constexpr auto kFaces = std::to_array<Face>({{Regular, kBodySize},
                                             {SemiBold, kBodySize},
                                             {Regular, 14},
                                             {SemiBold, 14},
                                             {SemiBold, 20},
                                             {SemiBold, 40},
                                             {Monospace, kCodeSize},
                                             {Symbols, 13},
                                             {Symbols, 38},
                                             {Monospace, 8},
                                             {Monospace, 10},
                                             {Monospace, 13},
                                             {Monospace, 15},
                                             {Monospace, 23},
                                             {Monospace, 34}});

constexpr std::array<ImWchar, 3> kIconRange = {0xF000, 0xF2E0, 0};
/// Bounds the atlas when a file holds arbitrary bytes.
constexpr size_t kMaxExtraGlyphs = 2000;

struct {
  std::array<std::unique_ptr<llvm::MemoryBuffer>, kFileNames.size()> files;
  /// Installed fonts that cover characters which ours may lack, by path.
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> fallbacks;
  std::array<ImFont *, kFaces.size()> faces{};
  /// Characters beyond ASCII that have been drawn. The interface itself needs the first ones.
  std::set<ImWchar> extraGlyphs = {u'·', u'»', u'×', u'µ', u'–', u'…',
                                   u'←', u'→', u'−', u'“', u'”'};
  std::vector<ImWchar> newGlyphs, textRanges;
  float scale = 0, pixelDensity = 0, columnWidth = 0;
} state;

void findFallback(ImWchar character) {
  FcCharSet *wanted = FcCharSetCreate();
  FcCharSetAddChar(wanted, character);
  FcPattern *pattern = FcPatternBuild(nullptr, FC_CHARSET, FcTypeCharSet, wanted, FC_OUTLINE,
                                      FcTypeBool, FcTrue, nullptr);
  FcConfigSubstitute(nullptr, pattern, FcMatchPattern);
  FcDefaultSubstitute(pattern);
  FcResult result = FcResultNoMatch;
  if (FcPattern *match = FcFontMatch(nullptr, pattern, &result)) {
    FcChar8 *file = nullptr;
    FcBool outline = FcFalse;
    FcPatternGetBool(match, FC_OUTLINE, 0, &outline);
    if (outline && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch) {
      llvm::StringRef path = reinterpret_cast<const char *>(file);
      if (!state.fallbacks.contains(path))
        if (auto buffer = llvm::MemoryBuffer::getFile(path, false, false))
          state.fallbacks[path] = std::move(*buffer);
    }
    FcPatternDestroy(match);
  }
  FcPatternDestroy(pattern);
  FcCharSetDestroy(wanted);
}

ImFont *addFont(const llvm::MemoryBuffer &file, float size, const ImWchar *ranges, bool merge) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merge;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char *>(file.getBufferStart()),
                                                    static_cast<int>(file.getBufferSize()), size,
                                                    &config, ranges);
}

SizedFont sizedFace(size_t index) {
  return {state.faces[index], std::round(kFaces[index].size * state.scale)};
}

} // namespace

llvm::Error loadFonts(llvm::StringRef folder) {
  for (auto [name, file] : llvm::zip_equal(kFileNames, state.files)) {
    std::string path = (folder + "/" + name).str();
    auto buffer = llvm::MemoryBuffer::getFile(path);
    if (!buffer)
      return llvm::createFileError(path, buffer.getError());
    file = std::move(*buffer);
  }
  return llvm::Error::success();
}

bool updateFonts(float scale, float pixelDensity) {
  if (scale == state.scale && pixelDensity == state.pixelDensity && state.newGlyphs.empty())
    return false;
  state.scale = scale;
  state.pixelDensity = pixelDensity;
  state.columnWidth = 0;
  for (ImWchar character : std::exchange(state.newGlyphs, {}))
    findFallback(character);

  beginFontAtlas();
  state.textRanges = {' ', '~'};
  for (ImWchar character : state.extraGlyphs)
    state.textRanges.insert(state.textRanges.end(), 2, character);
  state.textRanges.push_back(0);
  for (auto [index, face] : llvm::enumerate(kFaces)) {
    float size = rasterSize(sizedFace(index).size, pixelDensity);
    const ImWchar *ranges = face.file == Symbols ? kIconRange.data() : state.textRanges.data();
    state.faces[index] = addFont(*state.files[face.file], size, ranges, /*merge=*/false);
    if (face.file != Symbols)
      for (const auto &fallback : state.fallbacks)
        addFont(*fallback.second, size, ranges, /*merge=*/true);
  }
  endFontAtlas(pixelDensity);
  return true;
}

void requireGlyphs(llvm::StringRef text) {
  for (const char *next = text.begin(); next < text.end();) {
    unsigned character = 0;
    next += std::max(1, ImTextCharFromUtf8(&character, next, text.end()));
    if (character > '~' && state.extraGlyphs.size() < kMaxExtraGlyphs &&
        state.extraGlyphs.insert(character).second) {
      state.newGlyphs.push_back(character);
      keepAnimating();
    }
  }
}

SizedFont font(Font which) { return sizedFace(static_cast<size_t>(which)); }

SizedFont codeFontAt(float zoom) {
  float wanted = font(Font::Code).size * zoom;
  SizedFont best = font(Font::Code);
  for (auto [index, face] : llvm::enumerate(kFaces)) {
    SizedFont candidate = sizedFace(index);
    if (face.file == Monospace && std::abs(candidate.size - wanted) < std::abs(best.size - wanted))
      best = candidate;
  }
  return {best.face, std::abs(best.size - wanted) < 0.08f * wanted ? best.size : wanted};
}

float em(float count) { return std::round(count * kBodySize * state.scale); }

float hairline() { return std::max(1.0f, std::floor(state.scale)); }

float codeColumnWidth() {
  if (state.columnWidth == 0) {
    SizedFont code = font(Font::Code);
    state.columnWidth = std::round(code.face->CalcTextSizeA(code.size, FLT_MAX, 0, "0").x);
  }
  return state.columnWidth;
}

float codeLineHeight() { return em(1.2f); }

} // namespace passlens::ui
