add_library(vacuity_registration OBJECT Register.cpp)
target_link_libraries(vacuity_registration PUBLIC vacuity_checks)
target_precompile_headers(vacuity_registration REUSE_FROM vacuity_pch)

if(NOT VACUITY_RELEASE)
  add_library(vacuity_module MODULE)
  set_target_properties(vacuity_module PROPERTIES PREFIX "" OUTPUT_NAME llvm-${LLVM_VERSION_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/vacuity")
  target_link_libraries(vacuity_module PRIVATE vacuity_registration)

  add_library(vacuity_plugin MODULE PluginLoader.cpp)
  add_library(vacuity::plugin ALIAS vacuity_plugin)
  set_target_properties(vacuity_plugin PROPERTIES OUTPUT_NAME vacuity-tidy EXPORT_NAME plugin)
  target_link_libraries(vacuity_plugin PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(vacuity_plugin vacuity_module)
  include(VacuityOtherLLVMs)
endif()

if(LLVM_VERSION_MAJOR LESS 22)
  message(STATUS "vacuity: the programs need LLVM 22, so only the plugin is built")
  return()
endif()

# vacuity_add_stand_in(NAME STOCK_NAME SOURCE...)
# A stock tool with the checks built in, and a link to it under the stock name. What it links goes to NAME_code.
function(vacuity_add_stand_in name stock_name)
  add_library(${name}_code OBJECT ${ARGN})
  target_link_libraries(${name}_code PUBLIC vacuity_support)
  if(VACUITY_RELEASE)
    add_executable(${name} "${PROJECT_SOURCE_DIR}/tools/release/Launcher.cpp")
  else()
    add_executable(${name})
    target_link_libraries(${name} PRIVATE ${name}_code vacuity_registration vacuity_tidy_libraries)
  endif()
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/vacuity")
  file(CREATE_LINK "../../bin/${name}" "${PROJECT_BINARY_DIR}/libexec/vacuity/${stock_name}" SYMBOLIC)
endfunction()

vacuity_add_stand_in(vacuity-tidy clang-tidy TidyMain.cpp)
add_executable(vacuity::tidy ALIAS vacuity-tidy)
# Other plugins take clang-tidy's symbols from the program that loads them.
set_target_properties(vacuity-tidy PROPERTIES ENABLE_EXPORTS ON EXPORT_NAME tidy)

add_subdirectory(clangd)
add_subdirectory(vacuity)
add_subdirectory(release)
add_executable(vacuity::vacuity ALIAS vacuity)
