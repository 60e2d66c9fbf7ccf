add_subdirectory(analysis)
add_subdirectory(trace)
add_subdirectory(runtime)
add_subdirectory(gpu)
