add_subdirectory(analysis)
add_subdirectory(history)
add_subdirectory(logs)
add_subdirectory(trace)
add_subdirectory(runtime)
add_subdirectory(gpu)

# Sessions and compiled programs look for these beside the program that uses them.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
foreach(program passlens-opt passlens-run)
  file(CREATE_LINK ../../bin/${program} ${PROJECT_BINARY_DIR}/tests/bin/${program} SYMBOLIC)
endforeach()
