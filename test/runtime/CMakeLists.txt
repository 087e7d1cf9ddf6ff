# The watch is linked in, so these tests must leave no seed behind themselves.
vacuity_add_unittest(runtime_test DEPENDS vacuity::gtest_seed_watch)
set_tests_properties(runtime_test PROPERTIES ENVIRONMENT VACUITY_SEED_WATCH=fail)

set(environment PYTHONDONTWRITEBYTECODE=1
  "VACUITY_CLANG=${LLVM_TOOLS_BINARY_DIR}/clang++" "VACUITY_CMAKE=${CMAKE_COMMAND}")
if(TARGET vacuity_catch2_3)
  cmake_path(GET VACUITY_CATCH2_3_LIBRARY PARENT_PATH folder)
  list(APPEND environment
    "VACUITY_CATCH2_3_FLAGS=-isystem '${VACUITY_CATCH2_3_INCLUDE}' '-L${folder}' '-Wl,-rpath,${folder}' -lCatch2Main -lCatch2")
endif()

# One test, since its parts share the programs that it compiles.
add_test(NAME runtime_programs
  COMMAND Python3::Interpreter -m unittest discover -s "${CMAKE_CURRENT_SOURCE_DIR}" -p "*_test.py")
set_tests_properties(runtime_programs PROPERTIES ENVIRONMENT "${environment}" FAIL_REGULAR_EXPRESSION "Ran 0 tests")
