#include "lib/catalog/Generators.h"

namespace vacuity {

static GeneratorFamily library(const char *Seeds, const char *Draws,
                               llvm::StringRef Advice) {
  GeneratorFamily Family;
  Family.Seeds = Seeds;
  Family.Draws = Draws;
  Family.Advice = Advice;
  return Family;
}

static GeneratorTable table() {
  GeneratorFamily Random;
  Random.Seeds = "srand srandom initstate";
  Random.Draws = "rand random std::random_shuffle";
  Random.Saves = "initstate setstate";
  Random.Restores = "setstate";
  Random.HasScopedSeed = true;
  Random.Replaceable = "srand srandom";
  Random.Advice = "keep a local state for 'rand_r', or save the state with "
                  "'initstate' and put it back with 'setstate'";

  GeneratorFamily Rand48;
  Rand48.Seeds = "srand48 seed48 lcong48";
  Rand48.Draws = "{d,l,m}rand48";
  Rand48.Saves = "seed48";
  Rand48.Restores = "seed48";
  Rand48.NeedsCopy = true;
  Rand48.HasScopedSeed = true;
  Rand48.Replaceable = "srand48";
  Rand48.Advice = "keep a local state for 'erand48', or copy the array that "
                  "'seed48' returns and pass it back";

  GeneratorFamily OpenCV = library(
      "cv::setRNGSeed", "cv::{theRNG,randu,randn,randShuffle}",
      "use a local 'cv::RNG', or copy 'cv::theRNG()' first and assign it back");
  OpenCV.Accessor = "cv::theRNG";

  GeneratorTable T;
  T.Families = {
      Random,
      Rand48,
      OpenCV,
      library("qsrand", "qrand", "use a local 'QRandomGenerator'"),
      library("g_random_set_seed", "g_random_{int,double}{,_range}",
              "use a local 'GRand', from 'g_rand_new_with_seed'"),
      library("arma::arma_rng::set_seed{,_random}", "arma::rand{u,n,i,perm}",
              "fill the matrix from a local engine"),
  };
  return T;
}

const GeneratorTable &generatorTable() {
  static const GeneratorTable Instance = table();
  return Instance;
}

} // namespace vacuity
