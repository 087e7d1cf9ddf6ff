cmake_minimum_required(VERSION 3.24)
project(outside CXX)
enable_testing()

include(FetchContent)
FetchContent_Declare(vacuity GIT_REPOSITORY "${URL}" GIT_TAG main)
FetchContent_MakeAvailable(vacuity)
add_subdirectory(../dice dice)
