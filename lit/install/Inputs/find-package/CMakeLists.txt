cmake_minimum_required(VERSION 3.20)
project(outside CXX)
enable_testing()

find_package(vacuity 0.1 REQUIRED)
add_subdirectory(../dice dice)

add_custom_command(OUTPUT made_test.cpp COMMAND cp "${CMAKE_SOURCE_DIR}/../dice/leaky_test.cpp" made_test.cpp)
add_library(made OBJECT made_test.cpp)
target_include_directories(made PRIVATE ../dice)
if(TARGET vacuity::vacuity)
  vacuity_add_check(made ARGS --no-cache)
endif()
