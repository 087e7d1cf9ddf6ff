# Whoever links it adds clang-tidy's core and LLVM, as archives or as shared libraries.
vacuity_add_library(vacuity_gate DEPENDS vacuity_checks vacuity_report)

# The program carries the page of each check, so that it needs no installed manual.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/checks/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(embedded "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ "${page}" text)
  string(APPEND embedded ".Case(\"vacuity-${name}\", R\"vacuity_page(${text})vacuity_page\")\n")
endforeach()
file(CONFIGURE OUTPUT Pages.inc CONTENT "@embedded@" @ONLY)
file(CONFIGURE OUTPUT Build.inc @ONLY CONTENT
  "#define VACUITY_VERSION \"@PROJECT_VERSION@\"\n#define VACUITY_RESOURCE_DIR \"@VACUITY_CLANG_RESOURCE_DIR@\"\n")
target_include_directories(vacuity_gate PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
