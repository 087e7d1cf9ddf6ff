vacuity_add_library(vacuity_support)
file(CONFIGURE OUTPUT Build.inc @ONLY CONTENT
  "#define VACUITY_VERSION \"@PROJECT_VERSION@\"\n#define VACUITY_RESOURCE_DIR \"@VACUITY_CLANG_RESOURCE_DIR@\"\n")
target_include_directories(vacuity_support PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 20)
  target_compile_options(vacuity_support PUBLIC "--warning-suppression-mappings=${PROJECT_SOURCE_DIR}/cmake/ignored-warnings.txt")
endif()
