cmake_minimum_required(VERSION 3.24)
project(vacuity VERSION 0.1.0 LANGUAGES C CXX)

option(VACUITY_BUILD_TESTS "Build the tests" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(VacuityBuild)
include(VacuityLLVM)

vacuity_add_subdirectories(lib)
add_subdirectory(checks)
add_subdirectory(tools)

if(VACUITY_BUILD_TESTS)
  enable_testing()
  include(VacuityTesting)
  add_subdirectory(test)
  add_subdirectory(lit)
endif()
