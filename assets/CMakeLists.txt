# The window finds these in ../share/passlens from its program, in the build tree and once installed.
set(copies)
function(passlens_asset source name)
  set(copy ${PROJECT_BINARY_DIR}/share/passlens/${name})
  add_custom_command(OUTPUT ${copy} COMMAND ${CMAKE_COMMAND} -E copy ${source} ${copy}
                     DEPENDS ${source} COMMENT "Copying ${name}" VERBATIM)
  set(copies ${copies} ${copy} PARENT_SCOPE)
endfunction()

# Set PASSLENS_FONT_<name> to a font's path if it is somewhere else.
file(GLOB font_folders LIST_DIRECTORIES true /usr/share/fonts/* /usr/share/fonts/*/*)
foreach(font Inter-Regular.otf Inter-SemiBold.otf JetBrainsMono-Regular.ttf FontAwesome.otf)
  cmake_path(GET font STEM stem)
  find_file(PASSLENS_FONT_${stem} NAMES ${stem}.otf ${stem}.ttf HINTS ${font_folders} REQUIRED)
  passlens_asset(${PASSLENS_FONT_${stem}} fonts/${font})
endforeach()
foreach(package fonts-inter fonts-jetbrains-mono fonts-font-awesome)
  if(EXISTS /usr/share/doc/${package}/copyright)
    passlens_asset(/usr/share/doc/${package}/copyright fonts/${package}.copyright)
  endif()
endforeach()

foreach(theme dark light)
  passlens_asset(${CMAKE_CURRENT_SOURCE_DIR}/themes/${theme}.json themes/${theme}.json)
endforeach()

file(GLOB samples RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/samples/*.mlir)
foreach(sample ${samples})
  passlens_asset(${PROJECT_SOURCE_DIR}/${sample} ${sample})
endforeach()

add_custom_target(passlens_assets DEPENDS ${copies})
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/passlens DESTINATION share)
install(FILES passlens.desktop DESTINATION share/applications)
install(FILES passlens.svg DESTINATION share/icons/hicolor/scalable/apps)
