# The header-only libraries that users' tests include. This folder needs
# nothing else of the project, and can be added to a build by itself.

cmake_minimum_required(VERSION 3.20)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS
     RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "include/*")
foreach(header IN LISTS headers)
  configure_file("${header}" "${PROJECT_BINARY_DIR}/${header}" COPYONLY)
endforeach()

function(vacuity_add_runtime_library name)
  add_library(vacuity_${name} INTERFACE)
  add_library(vacuity::${name} ALIAS vacuity_${name})
  set_target_properties(vacuity_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(vacuity_${name} INTERFACE cxx_std_11)
  target_include_directories(vacuity_${name} INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:include>")
endfunction()

vacuity_add_runtime_library(scoped_seed)
vacuity_add_runtime_library(scoped_state)
vacuity_add_runtime_library(seed_watch)

# Each adds a source file, so that linking to it is all that a user does. The
# framework is the user's own copy.
foreach(name gtest_seed_watch catch2_seed_watch doctest_seed_watch)
  vacuity_add_runtime_library(${name})
  set(source "include/vacuity/detail/${name}.cpp")
  target_sources(vacuity_${name} INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${source}>"
    "$<INSTALL_INTERFACE:${source}>")
  target_link_libraries(vacuity_${name} INTERFACE ${CMAKE_DL_LIBS})
endforeach()
