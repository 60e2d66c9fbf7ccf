find_package(GTest REQUIRED)
include(GoogleTest)

# Tests wait for the code they test, so optimizing them would only slow the build.
add_compile_options(-O0)
passlens_add_pch(passlens_test_pch Precompiled.h
                 GTest::gmock passlens_llvm_support nlohmann_json::nlohmann_json)

add_subdirectory(fuzz)
add_subdirectory(differential)
add_subdirectory(lit)
add_subdirectory(plugin)
add_subdirectory(unit)
add_subdirectory(window)
