add_subdirectory(opt)
add_subdirectory(run)
add_subdirectory(window)
add_subdirectory(cli)
