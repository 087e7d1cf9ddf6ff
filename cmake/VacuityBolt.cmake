# Lays out the gate's code with BOLT, LLVM's optimiser of linked programs. Most of a run is Clang's parser, which the
# packages of LLVM build without a profile.

option(VACUITY_BOLT "Optimise the gate with llvm-bolt, where that is installed" OFF)

# vacuity_optimise_if_possible(PROGRAM)
# PROGRAM must have LLVM linked in statically.
function(vacuity_optimise_if_possible program)
  if(NOT VACUITY_BOLT)
    return()
  endif()
  find_program(VACUITY_LLVM_BOLT NAMES llvm-bolt-${LLVM_VERSION_MAJOR})
  find_path(VACUITY_GTEST_HEADERS gtest/gtest.h)
  if(NOT (VACUITY_LLVM_BOLT AND VACUITY_GTEST_HEADERS AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64))
    message(NOTICE "vacuity: not optimised with BOLT, which needs x86-64, llvm-bolt-${LLVM_VERSION_MAJOR} and GoogleTest")
    return()
  endif()
  set_property(TARGET ${program} PROPERTY VACUITY_OPTIMISED ON)
  target_link_options(${program} PRIVATE -no-pie LINKER:--emit-relocs)
  list(TRANSFORM LLVM_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE flags)
  add_custom_command(TARGET ${program} POST_BUILD VERBATIM
    COMMAND "${PROJECT_SOURCE_DIR}/scripts/optimise" "${VACUITY_LLVM_BOLT}" $<TARGET_FILE:${program}>
      ${flags} -idirafter "${VACUITY_GTEST_HEADERS}")
endfunction()
