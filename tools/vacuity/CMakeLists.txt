add_executable(vacuity Main.cpp)
include(VacuityStaticLLVM)
vacuity_link_statically_if_possible(vacuity vacuity_gate)
# The cache tells builds apart by this.
target_link_options(vacuity PRIVATE LINKER:--build-id)
