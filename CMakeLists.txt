cmake_minimum_required(VERSION 3.24)
project(vacuity VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "Finds C and C++ tests that pass without proving anything")

option(VACUITY_BUILD_TOOLS "Build the programs and the plugin, which need LLVM" ON)
option(VACUITY_BUILD_TESTS "Build the tests, if the programs are built" ${PROJECT_IS_TOP_LEVEL})
option(VACUITY_RELEASE "Build one program that needs no LLVM, as scripts/release does" OFF)
option(VACUITY_INSTALL "Add the rules to install and to package" ${PROJECT_IS_TOP_LEVEL})

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(VacuityBuild)
include(VacuityAddCheck)

if(VACUITY_BUILD_TOOLS)
  include(VacuityLLVM)
  # Only what tools/ and test/ link is built, so the gate's libraries need not compile with an old LLVM.
  vacuity_add_subdirectories(lib)
  add_subdirectory(checks)
  add_subdirectory(tools)
else()
  add_subdirectory(lib/runtime)
endif()

if(VACUITY_BUILD_TESTS AND TARGET vacuity-tidy)
  enable_testing()
  include(VacuityTesting)
  add_subdirectory(test)
  add_subdirectory(lit)
endif()

if(VACUITY_INSTALL)
  include(VacuityInstall)
endif()
