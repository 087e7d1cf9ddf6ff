vacuity_add_subdirectories(.)
