# `cpack` makes a .deb that uses the system's libraries, and a tarball that brings its own.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME passlens-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The passlens maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "debugger for MLIR compilers")
set(CPACK_PACKAGE_DESCRIPTION
    "Steps through a pipeline one pass at a time, shows what each pass changed,\nand runs the result on the CPU or a GPU. Opens any MLIR compiler's dump log.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/BundleLibraries.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is run or opened at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "lld-${LLVM_VERSION_MAJOR}, libgl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, mesa-vulkan-drivers, fonts-droid-fallback")

include(CPack)
