pkg_check_modules(VIEWS_UI REQUIRED IMPORTED_TARGET GLOBAL fontconfig)
# Distributions describe Dear ImGui to pkg-config; conda-forge and vcpkg describe it to CMake.
find_package(imgui CONFIG QUIET GLOBAL)
if(imgui_FOUND)
  set(imgui imgui::imgui)
else()
  pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui>=1.86 freetype2)
  # The back ends' headers are beside imgui.h or in a folder under it.
  find_path(IMGUI_BACKENDS imgui_impl_glfw.h HINTS ${IMGUI_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)
  set(imgui PkgConfig::IMGUI)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
passlens_add_library(views
  SOURCES ${sources}
  LINKS passlens_catalog passlens_debug passlens_devices passlens_diff passlens_export passlens_graph
        passlens_history passlens_notes passlens_reduce passlens_runs passlens_runtime passlens_sources
        PkgConfig::VIEWS_UI ${imgui})
target_include_directories(passlens_views SYSTEM PUBLIC ${IMGUI_BACKENDS})
