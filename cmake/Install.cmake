# What is installed, beside the assets and the header. Each program finds the rest by a path
# relative to itself, so the tree may be moved.

install(TARGETS passlens passlens-opt passlens-run DESTINATION bin)
set_target_properties(passlens-opt PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(FILES ${PROJECT_BINARY_DIR}/libexec/passlens/ld.lld DESTINATION libexec/passlens)

# passlens_reference(FORMAT PATH) installs what `passlens --reference FORMAT` prints.
function(passlens_reference format path)
  install(CODE "
    set(file \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${path}\")
    cmake_path(GET file PARENT_PATH folder)
    file(MAKE_DIRECTORY \"\${folder}\")
    execute_process(COMMAND \"$<TARGET_FILE:passlens>\" --reference ${format}
                    OUTPUT_FILE \"\${file}\" COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${CMAKE_INSTALL_PREFIX}/${path}\")")
endfunction()
passlens_reference(man share/man/man1/passlens.1)
passlens_reference(bash share/bash-completion/completions/passlens)
passlens_reference(zsh share/zsh/vendor-completions/_passlens)
foreach(program passlens-opt passlens-run)
  file(CONFIGURE OUTPUT ${program}.1 CONTENT ".so man1/passlens.1\n")
  install(FILES ${PROJECT_BINARY_DIR}/${program}.1 DESTINATION share/man/man1)
endforeach()

install(FILES README.md CHANGELOG.md DESTINATION share/doc/passlens)
install(DIRECTORY docs DESTINATION share/doc/passlens)
install(DIRECTORY samples/custom-call DESTINATION share/passlens/samples)

# These are compiled into the programs, or their documentation into the catalog.
foreach(package libcli11-dev libimgui-dev libmlir-22-dev llvm-22-dev nlohmann-json3-dev spirv-tools
                libstdc++6 libxxhash-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION share/doc/passlens/licenses RENAME ${package}.copyright OPTIONAL)
endforeach()
