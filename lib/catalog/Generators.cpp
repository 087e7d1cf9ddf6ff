#include "lib/catalog/Generators.h"

namespace vacuity {

static GeneratorFamily library(const char *Seeds, llvm::StringRef Advice) {
  GeneratorFamily Family;
  Family.Seeds = Seeds;
  Family.Advice = Advice;
  return Family;
}

static GeneratorTable table() {
  GeneratorFamily Random;
  Random.Seeds = "srand srandom initstate";
  Random.Saves = "initstate setstate";
  Random.Restores = "setstate";
  Random.HasScopedSeed = true;
  Random.Replaceable = "srand srandom";
  Random.Advice = "keep a local state for 'rand_r', or save the state with "
                  "'initstate' and put it back with 'setstate'";

  GeneratorFamily Rand48;
  Rand48.Seeds = "srand48 seed48 lcong48";
  Rand48.Saves = "seed48";
  Rand48.Restores = "seed48";
  Rand48.NeedsCopy = true;
  Rand48.HasScopedSeed = true;
  Rand48.Replaceable = "srand48";
  Rand48.Advice = "keep a local state for 'erand48', or copy the array that "
                  "'seed48' returns and pass it back";

  GeneratorFamily OpenCV = library(
      "cv::setRNGSeed",
      "use a local 'cv::RNG', or copy 'cv::theRNG()' first and assign it back");
  OpenCV.Accessor = "cv::theRNG";

  GeneratorTable T;
  T.Families = {
      Random,
      Rand48,
      OpenCV,
      library("qsrand", "use a local 'QRandomGenerator'"),
      library("g_random_set_seed",
              "use a local 'GRand', from 'g_rand_new_with_seed'"),
      library("arma::arma_rng::set_seed{,_random}",
              "fill the matrix from a local engine"),
  };
  T.Engines = "{std,boost::random}::{mersenne_twister,linear_congruential,"
              "subtract_with_carry}_engine "
              "{std,boost::random}::{discard_block,independent_bits,shuffle_"
              "order}_engine std::philox_engine";
  T.EngineAliases = "mt19937{,_64} minstd_rand{,0} ranlux{24,48}{,_base} "
                    "knuth_b default_random_engine philox4x{32,64}";
  T.SeedMethods = "seed";
  T.Exchanges = "swap exchange";
  T.GuardWords = "seed rand rand48 random rng prng";
  T.ScopedSeed = "vacuity::ScopedSeed";
  T.ScopedSeedAdvice = "use a local 'std::mt19937', or 'vacuity::ScopedSeed'";
  T.ScopedSeedHeader = "vacuity/scoped_seed.h";
  return T;
}

const GeneratorTable &generatorTable() {
  static const GeneratorTable Instance = table();
  return Instance;
}

} // namespace vacuity
