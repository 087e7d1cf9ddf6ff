#include "lib/catalog/States.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace vacuity {

static StateFamily generator(const char *Seeds, const char *Draws,
                             StringRef Advice) {
  StateFamily F;
  F.IsGenerator = true;
  F.Sets = Seeds;
  F.Reads = Draws;
  F.GuardWords = "seed rand rand48 random rng prng";
  F.Advice = Advice;
  return F;
}

static StateFamily withScopedSeed(StateFamily F, const char *Replaceable) {
  F.Guards = "vacuity::ScopedSeed";
  F.OwnGuard = "vacuity::ScopedSeed";
  F.OwnGuardHeader = "vacuity/scoped_seed.h";
  F.Replaceable = Replaceable;
  F.GuardAdvice = "use a local 'std::mt19937', or 'vacuity::ScopedSeed'";
  return F;
}

static std::vector<StateFamily> generators() {
  StateFamily Random =
      generator("srand srandom initstate", "rand random std::random_shuffle",
                "keep a local state for 'rand_r', or save the state with "
                "'initstate' and put it back with 'setstate'");
  Random.Saves = "initstate setstate";
  Random.Restores = "setstate";
  Random.LendsBuffer = true;

  StateFamily Rand48 =
      generator("srand48 seed48 lcong48", "{d,l,m}rand48",
                "keep a local state for 'erand48', or copy the array that "
                "'seed48' returns and pass it back");
  Rand48.Saves = Rand48.Restores = "seed48";
  Rand48.NeedsCopy = true;

  StateFamily OpenCV = generator(
      "cv::setRNGSeed", "cv::{randu,randn,randShuffle}",
      "use a local 'cv::RNG', or copy 'cv::theRNG()' first and assign it back");
  OpenCV.Accessor = "cv::theRNG";

  StateFamily Torch = generator(
      "{at,torch}::manual_seed",
      "{at,torch}::{rand,randn,randint}{,_like} {at,torch}::randperm",
      "pass a local 'at::Generator', or keep the default one's 'get_state()' "
      "for 'set_state'");
  Torch.Saves = "at::Generator::get_state";
  Torch.Restores = "at::Generator::set_state";

  StateFamily Gsl = generator(
      "gsl_rng_set",
      "gsl_rng_{get,uniform,uniform_pos,uniform_int} "
      "gsl_ran_{flat,gaussian,ugaussian,exponential,poisson,shuffle}",
      "use a local generator, or keep a 'gsl_rng_clone' for 'gsl_rng_memcpy'");
  Gsl.Naming = NamedBy::Object;
  Gsl.Saves = "gsl_rng_clone";
  Gsl.Restores = "gsl_rng_memcpy";
  Gsl.ValueAt = 1;

  StateFamily Clhep = generator(
      "CLHEP::HepRandom::setTheSeed{,s}", "CLHEP::Rand{Flat,Gauss}::shoot",
      "use a local engine, or call 'saveFullState' and 'restoreFullState'");
  Clhep.Saves = Clhep.SavesToArgument =
      "CLHEP::HepRandom::save{FullState,EngineStatus}";
  Clhep.Resets = "CLHEP::HepRandom::restore{FullState,EngineStatus}";

  return {
      withScopedSeed(Random, "srand srandom"),
      withScopedSeed(Rand48, "srand48"),
      OpenCV,
      Torch,
      Gsl,
      Clhep,
      generator("std::experimental::reseed", "std::experimental::randint",
                "use a local 'std::mt19937'"),
      generator("qsrand", "qrand", "use a local 'QRandomGenerator'"),
      generator("g_random_set_seed", "g_random_{int,double}{,_range}",
                "use a local 'GRand', from 'g_rand_new_with_seed'"),
      generator("arma::arma_rng::set_seed{,_random}", "arma::rand{u,n,i,perm}",
                "fill the matrix from a local engine"),
  };
}

/// A state whose setters can also put it back.
static StateFamily state(StringRef Noun, const char *Setters, const char *Saves,
                         StringRef Advice) {
  StateFamily F;
  F.Noun = Noun;
  F.Sets = F.Restores = Setters;
  F.Saves = Saves;
  F.Advice = Advice;
  return F;
}

static void addOwnGuard(StateFamily &F, const char *Guard, StringRef Advice) {
  F.Guards = Guard;
  F.OwnGuard = Guard;
  F.OwnGuardHeader = "vacuity/scoped_state.h";
  F.GuardAdvice = Advice;
}

static StateFamily environment() {
  constexpr const char *Getters =
      "{,secure_,q,g_,SDL_}getenv qEnvironmentVariable";
  StateFamily F = state(
      "the environment variable {0}",
      "{,g_,SDL_}setenv {,_,q}putenv _putenv_s SetEnvironmentVariable{A,W}",
      Getters, "keep a copy of the old value, and put it back in a tear-down");
  F.Naming = NamedBy::Text;
  F.ValueAt = 1;
  F.Resets = "{,q,g_}unsetenv";
  F.Defaults = "^(\"\"|NULL|nullptr)$";
  F.Inherited = "PATH HOME USER LOGNAME SHELL PWD LANG TERM";
  F.Reads = Getters;
  F.GuardWords = "env environment";
  addOwnGuard(F, "vacuity::ScopedEnv",
              "declare a 'vacuity::ScopedEnv' first, or put the old value back "
              "in a tear-down");
  return F;
}

static StateFamily locale(StringRef Noun, const char *Setters,
                          const char *Saves, StringRef Advice) {
  StateFamily F = state(Noun, Setters, Saves, Advice);
  F.ValueAt = 1;
  F.Defaults = "classic|\"(C|POSIX)\"";
  F.GuardWords = "locale";
  addOwnGuard(F, "vacuity::ScopedLocale",
              "declare a 'vacuity::ScopedLocale' first, or put the old locale "
              "back in a tear-down");
  return F;
}

static std::vector<StateFamily> otherStates() {
  StateFamily CLocale = locale(
      "the C locale", "setlocale", "setlocale std::locale::{global,locale}",
      "keep a copy of 'setlocale(LC_ALL, NULL)', and put it back in a "
      "tear-down");
  CLocale.AsksWithNull = CLocale.ReturnsNew = "setlocale";
  CLocale.Restores = "setlocale std::locale::global";
  CLocale.Reads = "localeconv";

  const StateFamily Locale = locale(
      "the global C++ locale", "std::locale::global",
      "std::locale::{global,locale}", "put the old locale back in a tear-down");

  StateFamily Buffer =
      state("the buffer of {0}", "std::basic_ios::rdbuf",
            "std::basic_ios::rdbuf", "put the old buffer back on every path");
  Buffer.Naming = NamedBy::Object;
  Buffer.Objects = "std::{,w}{cin,cout,cerr,clog}";
  Buffer.LendsBuffer = true;
  Buffer.GuardWords = "redirect redirector capture";
  addOwnGuard(Buffer, "vacuity::ScopedBuffer",
              "declare a 'vacuity::ScopedBuffer' first, which puts the old "
              "buffer back on every path");
  Buffer.Guards =
      "vacuity::ScopedBuffer boost::io::basic_ios_{rdbuf,all}_saver";

  StateFamily Rounding =
      state("the rounding mode", "fesetround", "fegetround fegetenv",
            "keep the result of 'fegetround', and put it back in a tear-down");
  Rounding.Resets = "fesetenv";
  Rounding.Defaults = "FE_TONEAREST";

  StateFamily Directory = state(
      "the working directory",
      "{,_,g_}chdir {std,boost}::filesystem::current_path QDir::setCurrent",
      "{,_}getcwd get_current_dir_name g_get_current_dir "
      "{std,boost}::filesystem::current_path QDir::currentPath",
      "keep the old directory, and go back to it in a tear-down");
  Directory.SavesToArgument = "{,_}getcwd";
  Directory.Resets = "fchdir";
  Directory.Defaults = "^\"(\\.\\.?/?)+\"$";
  Directory.GuardWords = "cwd pwd chdir";

  StateFamily Mask =
      state("the umask", "umask", "umask",
            "keep the result of 'umask', and put it back in a tear-down");
  Mask.Defaults = "^0+22$";

  StateFamily Handler =
      state("the handler of {0}", "signal sigaction", "signal sigaction",
            "keep the old handler, and put it back in a tear-down");
  Handler.Naming = NamedBy::Text;
  Handler.ValueAt = 1;
  Handler.SavesToArgument = Handler.AsksWithNull = "sigaction";
  Handler.Defaults = "SIG_DFL";
  Handler.Harmless = "SIGPIPE";
  Handler.GuardWords = "signal";

  return {environment(), CLocale,   Locale, Buffer,
          Rounding,      Directory, Mask,   Handler};
}

static StateTable table() {
  StateFamily Engine = generator(
      "", "", "use a local engine, or copy this one first and assign it back");
  Engine.Naming = NamedBy::Object;

  StateFamily Setting =
      state("the setting {0}", "absl::SetFlag", "absl::GetFlag",
            "put the old value back in a destructor or a tear-down");
  const StateFamily Configured = state(Setting.Noun, "", "", Setting.Advice);
  Setting.Naming = NamedBy::Object;
  Setting.ValueAt = 1;
  Setting.Guards = "{absl,google,gflags}::FlagSaver";

  StateTable T;
  T.Families = {
      Engine,
      generator("", "", "use a local generator, or put the earlier state back"),
      Setting, Configured};
  append_range(T.Families, generators());
  append_range(T.Families, otherStates());
  for (const StateFamily &F : T.Families)
    for (const NameSet *Calls :
         {&F.Sets, &F.Restores, &F.Resets, &F.Saves, &F.Reads})
      for (const auto &Name : Calls->identifiers())
        T.Calls.insert(Name.getKey());
  return T;
}

const StateTable &stateTable() {
  static const StateTable Instance = table();
  return Instance;
}

} // namespace vacuity
