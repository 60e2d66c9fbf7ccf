pkg_check_modules(VIEWS_UI REQUIRED IMPORTED_TARGET GLOBAL imgui>=1.86 freetype2 fontconfig)
# Distributions keep the back ends' headers beside imgui.h or in a folder under it.
find_path(IMGUI_BACKENDS imgui_impl_glfw.h HINTS ${VIEWS_UI_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
passlens_add_library(views
  SOURCES ${sources}
  LINKS passlens_catalog passlens_debug passlens_devices passlens_diff passlens_export passlens_graph
        passlens_history passlens_notes passlens_reduce passlens_runs passlens_runtime passlens_sources
        PkgConfig::VIEWS_UI)
target_include_directories(passlens_views SYSTEM PUBLIC ${IMGUI_BACKENDS})
