add_library(vacuity_registration OBJECT Register.cpp)
target_link_libraries(vacuity_registration PUBLIC vacuity_checks)
target_precompile_headers(vacuity_registration REUSE_FROM vacuity_pch)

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

if(LLVM_VERSION_MAJOR LESS 22)
  message(STATUS "vacuity: the programs need LLVM 22, so only the plugin is built")
  return()
endif()

# vacuity_add_stand_in(NAME STOCK_NAME MAIN [SOURCE...])
# A stock tool with the checks built in, and a link to it under the stock name.
function(vacuity_add_stand_in name stock_name main)
  add_executable(${name} ${main} ${ARGN})
  target_link_libraries(${name} PRIVATE vacuity_registration)
  set_property(SOURCE ${main} PROPERTY COMPILE_DEFINITIONS
    VACUITY_CLANG_RESOURCE_DIR="${VACUITY_CLANG_RESOURCE_DIR}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/vacuity")
  file(CREATE_LINK "../../bin/${name}" "${PROJECT_BINARY_DIR}/libexec/vacuity/${stock_name}" SYMBOLIC)
endfunction()

vacuity_add_stand_in(vacuity-tidy clang-tidy TidyMain.cpp)
add_executable(vacuity::tidy ALIAS vacuity-tidy)
target_link_libraries(vacuity-tidy PRIVATE vacuity_tidy_libraries)
# Other plugins take clang-tidy's symbols from the program that loads them.
set_target_properties(vacuity-tidy PROPERTIES ENABLE_EXPORTS ON EXPORT_NAME tidy)

vacuity_add_subdirectories(.)
if(TARGET vacuity)
  add_executable(vacuity::vacuity ALIAS vacuity)
endif()
