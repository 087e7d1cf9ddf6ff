if(Python3_VERSION VERSION_GREATER_EQUAL 3.11)
  add_test(NAME bench.field COMMAND Python3::Interpreter -B -m unittest
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endif()
