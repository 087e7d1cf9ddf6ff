int vacuity_tmp1;
