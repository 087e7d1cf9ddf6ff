vacuity_add_library(vacuity_support)
file(CONFIGURE OUTPUT Build.inc @ONLY CONTENT
  "#define VACUITY_VERSION \"@PROJECT_VERSION@\"\n#define VACUITY_RESOURCE_DIR \"@VACUITY_CLANG_RESOURCE_DIR@\"\n")
target_include_directories(vacuity_support PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
