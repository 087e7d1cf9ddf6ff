# Finds LLVM and Clang, and defines how code that uses their headers is compiled.

find_package(LLVM CONFIG HINTS /usr/lib/llvm-22/lib/cmake/llvm)
if(NOT LLVM_FOUND OR NOT EXISTS "${LLVM_INCLUDE_DIR}/clang-tidy/ClangTidyCheck.h")
  message(FATAL_ERROR
    "vacuity needs LLVM and Clang with clang-tidy's headers: on Debian, llvm-22-dev, libclang-22-dev and "
    "libclang-cpp22-dev. Set LLVM_DIR (now '${LLVM_DIR}') to choose an LLVM, or VACUITY_BUILD_TOOLS=OFF "
    "for the run-time headers alone.")
endif()
if(NOT LLVM_VERSION_MAJOR MATCHES "^(14|18|19|20|21|22)$")
  message(WARNING "vacuity is tested with LLVM 14 and 18 to 22, and this is ${LLVM_PACKAGE_VERSION}")
endif()
find_library(VACUITY_CLANG_CPP clang-cpp PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH REQUIRED)

# Clang looks for its built-in headers beside the running program, and ours are installed elsewhere.
find_path(VACUITY_CLANG_RESOURCE_DIR include/stddef.h REQUIRED NO_DEFAULT_PATH
  PATHS "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}" "${LLVM_LIBRARY_DIR}/clang/${LLVM_PACKAGE_VERSION}")

add_library(vacuity_llvm_headers INTERFACE)
target_include_directories(vacuity_llvm_headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(vacuity_llvm_headers INTERFACE "${PROJECT_SOURCE_DIR}")

# For programs. The plugin takes these symbols from the clang-tidy that loads it.
add_library(vacuity_llvm_libraries INTERFACE)
target_link_libraries(vacuity_llvm_libraries INTERFACE "${VACUITY_CLANG_CPP}" LLVM)

add_library(vacuity_tidy_core INTERFACE)
target_link_libraries(vacuity_tidy_core INTERFACE "${LLVM_LIBRARY_DIR}/libclangTidy.a" vacuity_llvm_libraries)

# All of clang-tidy but its main: the core refers to every module, and the modules to each other.
file(GLOB tidy_libraries "${LLVM_LIBRARY_DIR}/libclangTidy*.a")
list(FILTER tidy_libraries EXCLUDE REGEX "Plugin\\.a$")
list(APPEND tidy_libraries
  "${LLVM_LIBRARY_DIR}/libclangIncludeCleaner.a" "${LLVM_LIBRARY_DIR}/libclangQuery.a")
list(JOIN tidy_libraries "," tidy_libraries)
add_library(vacuity_tidy_libraries INTERFACE)
target_link_libraries(vacuity_tidy_libraries INTERFACE
  "$<LINK_GROUP:RESCAN,${tidy_libraries}>" vacuity_llvm_libraries)

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/pch.cpp" CONTENT "")
add_library(vacuity_pch OBJECT "${PROJECT_BINARY_DIR}/pch.cpp")
target_link_libraries(vacuity_pch PRIVATE vacuity_llvm_headers)
target_precompile_headers(vacuity_pch PRIVATE
  <clang-tidy/ClangTidyCheck.h>
  <clang/Analysis/CFG.h>
  <clang/Frontend/CompilerInstance.h>
  <clang/Lex/Preprocessor.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>)
if(LLVM_VERSION_MAJOR LESS 22)
  target_precompile_headers(vacuity_pch PRIVATE "${PROJECT_SOURCE_DIR}/lib/compat/LLVMVersions.h")
endif()

# vacuity_add_library(NAME [DEPENDS library...])
# A static library of every .cpp file in and below the current folder, but for Program.cpp, which has main.
function(vacuity_add_library name)
  cmake_parse_arguments(ARG "" "" "DEPENDS" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "*.cpp")
  list(FILTER sources EXCLUDE REGEX "/Program\\.cpp$")
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${name} PUBLIC vacuity_llvm_headers ${ARG_DEPENDS})
  target_precompile_headers(${name} REUSE_FROM vacuity_pch)
endfunction()
