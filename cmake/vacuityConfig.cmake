# What find_package(vacuity) reads.

include("${CMAKE_CURRENT_LIST_DIR}/vacuityTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/VacuityAddCheck.cmake")
