cmake_minimum_required(VERSION 3.20)
project(vacuity VERSION 0.1.0 LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(VacuityBuild)
include(VacuityLLVM)

add_subdirectory(lib/catalog)
add_subdirectory(lib/model)
add_subdirectory(lib/suppression)
add_subdirectory(checks)
add_subdirectory(tools)
