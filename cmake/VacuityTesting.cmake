# Finds what the tests need, and defines how a unit test is added.

find_package(GTest REQUIRED CONFIG)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

if(DEFINED ENV{XDG_CACHE_HOME})
  set(user_cache "$ENV{XDG_CACHE_HOME}")
else()
  set(user_cache "$ENV{HOME}/.cache")
endif()
set(VACUITY_CONDA_PREFIX "${user_cache}/vacuity/conda" CACHE PATH
    "Where scripts/test puts the conda-forge packages that Debian lacks")

# Catch2 2 and 3 export the same target names, so only one of them can come from find_package.
find_path(VACUITY_CATCH2_3_INCLUDE catch2/catch_test_macros.hpp HINTS "${VACUITY_CONDA_PREFIX}/include")
if(VACUITY_CATCH2_3_INCLUDE)
  find_library(VACUITY_CATCH2_3_MAIN Catch2Main HINTS "${VACUITY_CATCH2_3_INCLUDE}/../lib" REQUIRED)
  find_library(VACUITY_CATCH2_3_LIBRARY Catch2 HINTS "${VACUITY_CATCH2_3_INCLUDE}/../lib" REQUIRED)
  add_library(vacuity_catch2_3 INTERFACE)
  target_include_directories(vacuity_catch2_3 SYSTEM INTERFACE "${VACUITY_CATCH2_3_INCLUDE}")
  target_link_libraries(vacuity_catch2_3 INTERFACE "${VACUITY_CATCH2_3_MAIN}" "${VACUITY_CATCH2_3_LIBRARY}")
endif()

# vacuity_add_unittest(NAME [SOURCES file...] [DEPENDS library...])
# A GoogleTest program and the ctest test that runs it, both called NAME.
# SOURCES defaults to every .cpp file in the current folder.
function(vacuity_add_unittest name)
  cmake_parse_arguments(ARG "" "" "SOURCES;DEPENDS" ${ARGN})
  if(NOT ARG_SOURCES)
    file(GLOB ARG_SOURCES CONFIGURE_DEPENDS "*.cpp")
  endif()
  add_executable(${name} ${ARG_SOURCES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(${name} PRIVATE ${ARG_DEPENDS} GTest::gmock GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit FAIL_REGULAR_EXPRESSION "Running 0 tests")
endfunction()
