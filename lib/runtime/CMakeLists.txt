# The header-only libraries that users' tests include. This folder needs
# nothing else of the project, and can be added to a build by itself.

cmake_minimum_required(VERSION 3.20)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS
     RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "include/*")
foreach(header IN LISTS headers)
  configure_file("${header}" "${PROJECT_BINARY_DIR}/${header}" COPYONLY)
endforeach()

add_library(vacuity_scoped_seed INTERFACE)
add_library(vacuity::scoped_seed ALIAS vacuity_scoped_seed)
set_target_properties(vacuity_scoped_seed PROPERTIES EXPORT_NAME scoped_seed)
target_compile_features(vacuity_scoped_seed INTERFACE cxx_std_11)
target_include_directories(vacuity_scoped_seed INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:include>")
