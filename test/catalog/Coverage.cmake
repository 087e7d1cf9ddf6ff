# The test that holds the tables against the installed frameworks' headers.

vacuity_add_unittest(catalog_coverage_test SOURCES CoverageTest.cpp DEPENDS vacuity_catalog vacuity_llvm_libraries)

# locate_headers(MACRO HEADER PART [find_path option...])
# Defines MACRO as the path of PART in the include folder that holds HEADER, or as "" if there is none.
function(locate_headers macro header part)
  find_path(VACUITY_${macro} "${header}" ${ARGN})
  set(path "")
  if(VACUITY_${macro})
    set(path "${VACUITY_${macro}}/${part}")
  endif()
  set_property(SOURCE CoverageTest.cpp APPEND PROPERTY COMPILE_DEFINITIONS "${macro}=\"${path}\"")
endfunction()

get_target_property(gtest_includes GTest::gtest INTERFACE_INCLUDE_DIRECTORIES)
locate_headers(GTEST_HEADERS gtest/gtest.h gtest HINTS ${gtest_includes})
locate_headers(GMOCK_HEADERS gmock/gmock.h gmock HINTS ${gtest_includes})
locate_headers(CATCH2_2_HEADERS catch2/catch.hpp catch2/catch.hpp)
locate_headers(CATCH2_3_HEADERS catch2/catch_test_macros.hpp catch2 HINTS "${VACUITY_CATCH2_3_INCLUDE}")
locate_headers(DOCTEST_HEADERS doctest/doctest.h doctest/doctest.h)
locate_headers(BOOST_TEST_HEADERS boost/test/unit_test.hpp boost/test)
locate_headers(CMOCKA_HEADERS cmocka.h cmocka.h)
