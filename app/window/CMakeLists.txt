find_package(glfw3 3.3 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
passlens_add_library(window
  SOURCES ${sources}
  LINKS passlens_export passlens_views glfw ${CMAKE_DL_LIBS})

add_subdirectory(${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/assets)
add_dependencies(passlens_window passlens_assets)
