find_package(GTest REQUIRED)

foreach(name guarded leaky)
  add_executable(${name} dice.h)
  target_link_libraries(${name} PRIVATE GTest::gtest_main vacuity::scoped_seed)
  if(TARGET vacuity::vacuity)
    vacuity_add_check(${name} ARGS --no-cache)
  else()
    target_link_libraries(${name} PRIVATE vacuity::gtest_seed_watch)
    add_test(NAME watch.${name} COMMAND ${name})
  endif()
  # After vacuity_add_check, which must see it all the same.
  target_sources(${name} PRIVATE ${name}_test.cpp)
endforeach()
