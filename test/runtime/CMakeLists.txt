vacuity_add_unittest(runtime_test DEPENDS vacuity::scoped_seed)
