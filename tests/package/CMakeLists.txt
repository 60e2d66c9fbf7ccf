foreach(way moved deb tarball)
  add_test(NAME package.${way}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${way} ${PROJECT_BINARY_DIR})
  # Each install writes its manifest into the build folder.
  set_tests_properties(package.${way} PROPERTIES RESOURCE_LOCK install)
endforeach()
