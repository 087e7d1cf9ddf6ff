add_executable(vacuity Main.cpp)
target_link_libraries(vacuity PRIVATE vacuity_gate)
# The cache tells builds apart by this.
target_link_options(vacuity PRIVATE LINKER:--build-id)
