#include "views/ui/Theme.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <imgui.h>
#include <nlohmann/json.hpp>

#include <array>

namespace passlens::ui {
namespace {

constexpr std::array kRoleNames = {
#define PASSLENS_ROLE(name) #name,
    PASSLENS_COLOR_ROLES(PASSLENS_ROLE)
#undef PASSLENS_ROLE
};

/// As 0xRRGGBBAA.
std::array<uint32_t, kRoleNames.size()> colors;

std::optional<uint32_t> parseColor(llvm::StringRef text) {
  uint32_t value = 0;
  if (!text.consume_front("#") || (text.size() != 6 && text.size() != 8) ||
      text.getAsInteger(16, value))
    return std::nullopt;
  return text.size() == 6 ? value << 8 | 0xFF : value;
}

} // namespace

uint32_t Paint::packed() const {
  uint32_t rgba = colors[static_cast<size_t>(role)];
  return IM_COL32(rgba >> 24, rgba >> 16 & 0xFF, rgba >> 8 & 0xFF,
                  static_cast<uint32_t>((rgba & 0xFF) * opacity));
}

llvm::Error loadTheme(llvm::StringRef path) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return llvm::createFileError(path, file.getError());
  auto theme = nlohmann::json::parse((*file)->getBuffer(), nullptr, /*allow_exceptions=*/false);
  for (auto [name, color] : llvm::zip_equal(kRoleNames, colors)) {
    auto entry = theme.find(name);
    std::optional<uint32_t> parsed;
    if (entry != theme.end() && entry->is_string())
      parsed = parseColor(entry->get<std::string>());
    if (!parsed)
      return llvm::createStringError(llvm::formatv(
          R"(the theme '{0}' must be JSON that gives "{1}" as "#RRGGBB" or "#RRGGBBAA")", path,
          name));
    color = *parsed;
  }
  return llvm::Error::success();
}

} // namespace passlens::ui
