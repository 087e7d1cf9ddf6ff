# Builds the plugin's checks for more versions of LLVM, each in a build tree of its own.

set(VACUITY_OTHER_LLVMS "" CACHE STRING
    "More major versions of LLVM to build the plugin for, each in /usr/lib/llvm-N, such as 14;19")
set(VACUITY_OTHER_LLVMS_BUILD_TYPE "${CMAKE_BUILD_TYPE}" CACHE STRING "The build type for those versions")

include(ExternalProject)
foreach(major IN LISTS VACUITY_OTHER_LLVMS)
  set(llvm_dir "/usr/lib/llvm-${major}/lib/cmake/llvm")
  if(NOT EXISTS "${llvm_dir}/LLVMConfig.cmake")
    message(FATAL_ERROR "VACUITY_OTHER_LLVMS names ${major}, but there is no LLVM in ${llvm_dir}")
  endif()
  set(tree "${PROJECT_BINARY_DIR}/llvm-${major}")
  ExternalProject_Add(vacuity_module_${major}
    SOURCE_DIR "${PROJECT_SOURCE_DIR}" BINARY_DIR "${tree}" PREFIX "${tree}/steps"
    CMAKE_ARGS --log-level=WARNING "-DLLVM_DIR=${llvm_dir}" "-DCMAKE_BUILD_TYPE=${VACUITY_OTHER_LLVMS_BUILD_TYPE}"
      "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
      "-DVACUITY_WERROR=${VACUITY_WERROR}"
    BUILD_ALWAYS ON USES_TERMINAL_BUILD ON
    INSTALL_COMMAND "${CMAKE_COMMAND}" -E copy_if_different
      "${tree}/lib/vacuity/llvm-${major}.so" "${PROJECT_BINARY_DIR}/lib/vacuity/llvm-${major}.so")
endforeach()
