vacuity_add_library(vacuity_commands DEPENDS vacuity_prove)

# The program carries the page of each check, so that it needs no installed manual.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/checks/*.md" "${PROJECT_SOURCE_DIR}/docs/prove/*.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(embedded "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ "${page}" text)
  string(APPEND embedded ".Case(\"vacuity-${name}\", R\"vacuity_page(${text})vacuity_page\")\n")
endforeach()
file(CONFIGURE OUTPUT Pages.inc CONTENT "@embedded@" @ONLY)
target_include_directories(vacuity_commands PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(vacuity Program.cpp)
include(VacuityBolt)
if(VACUITY_RELEASE)
  set_property(SOURCE Program.cpp PROPERTY COMPILE_DEFINITIONS main=gateMain)
  vacuity_optimise_if_possible(vacuity)
else()
  include(VacuityStaticLLVM)
  vacuity_link_statically_if_possible(vacuity vacuity_commands)
endif()
# BOLT removes the symbols itself. GNU strip damages what it has written, and llvm-strip can move the program headers to
# where Linux before 5.18 does not look for them.
get_property(optimised TARGET vacuity PROPERTY VACUITY_OPTIMISED)
if(optimised)
  set(CMAKE_STRIP "")
endif()
# The cache tells builds apart by this.
target_link_options(vacuity PRIVATE LINKER:--build-id)
