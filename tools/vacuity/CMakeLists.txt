add_executable(vacuity Main.cpp)
target_link_libraries(vacuity PRIVATE vacuity_gate)
