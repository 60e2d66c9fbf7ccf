find_package(glfw3 3.3 REQUIRED)

passlens_add_library(window
  SOURCES Application.cpp Exports.cpp FileRequests.cpp Platform.cpp ProgramRunner.cpp Settings.cpp
          Window.cpp Workspace.cpp
  LINKS passlens_export passlens_views glfw ${CMAKE_DL_LIBS})

add_subdirectory(${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/assets)
add_dependencies(passlens_window passlens_assets)
