int vacuity_tmp3;
