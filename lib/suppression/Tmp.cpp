int vacuity_tmp2;
