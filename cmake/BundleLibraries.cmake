# CPack runs this on the tree that it is about to pack. A tarball gets the linker itself in place of
# a link to it, and every library that the programs need.
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()
find_program(patchelf patchelf REQUIRED)
set(root ${CPACK_TEMPORARY_DIRECTORY})

set(linker ${root}/libexec/passlens/ld.lld)
file(REAL_PATH ${linker} system_linker)
# The system's GPU drivers need its own C and C++ libraries, which may be newer than ours.
file(GET_RUNTIME_DEPENDENCIES
     EXECUTABLES ${root}/bin/passlens ${root}/bin/passlens-opt ${system_linker}
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|resolv|pthread|gcc_s|stdc[+][+])[.]"
     RESOLVED_DEPENDENCIES_VAR libraries
     CONFLICTING_DEPENDENCIES_PREFIX conflict)
# These were found by two paths to the same file.
foreach(name ${conflict_FILENAMES})
  list(GET conflict_${name} 0 library)
  list(APPEND libraries ${library})
endforeach()

function(set_search_path file path)
  execute_process(COMMAND ${patchelf} --set-rpath ${path} ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(MAKE_DIRECTORY ${root}/lib/passlens)
foreach(library ${libraries})
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} library)
  file(COPY_FILE ${library} ${root}/lib/passlens/${name})
  set_search_path(${root}/lib/passlens/${name} "$ORIGIN")

  execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  file(COPY_FILE /usr/share/doc/${package}/copyright
       ${root}/share/doc/passlens/licenses/${package}.copyright)
endforeach()

file(REMOVE ${linker})
file(COPY_FILE ${system_linker} ${linker})
set_search_path(${linker} "$ORIGIN/../../lib/passlens")
set_search_path(${root}/bin/passlens "$ORIGIN/../lib/passlens")
set_search_path(${root}/bin/passlens-opt "$ORIGIN/../lib/passlens")
