// Finds glibc's own seed functions, behind those that the watch defines.

#ifndef VACUITY_DETAIL_GLIBC_FUNCTIONS_H
#define VACUITY_DETAIL_GLIBC_FUNCTIONS_H

#include <cstdlib>

#include <dlfcn.h>

// A static link has no next object to look in. There, and only there, these
// inner names of glibc can be linked to.
extern "C" {
void vacuityStaticSrandom(unsigned) __asm__("__srandom") __attribute__((weak));
char *vacuityStaticInitstate(unsigned, char *,
                             std::size_t) __asm__("__initstate")
    __attribute__((weak));
char *vacuityStaticSetstate(char *) __asm__("__setstate") __attribute__((weak));
extern drand48_data VacuityStaticRand48 __asm__("__libc_drand48_data")
    __attribute__((weak));
}

/// For code that asks for the next definition, which differs in each module.
#define VACUITY_DETAIL_PER_MODULE __attribute__((visibility("hidden")))

namespace vacuity {
namespace detail {

struct GlibcFunctions {
  void (*Srand)(unsigned);
  void (*Srandom)(unsigned);
  char *(*Initstate)(unsigned, char *, std::size_t);
  char *(*Setstate)(char *);
  void (*Srand48)(long);
  unsigned short *(*Seed48)(unsigned short *);
  void (*Lcong48)(unsigned short *);
  /// Whether shared libraries call glibc's functions and not the watch's.
  bool Bypassed;
};

inline GlibcFunctions findStaticFunctions() {
  // A weak reference takes nothing out of an archive; these do.
  long (*volatile Anchor)() = ::random;
  Anchor = ::lrand48;
  (void)Anchor;

  return {vacuityStaticSrandom,
          vacuityStaticSrandom,
          vacuityStaticInitstate,
          vacuityStaticSetstate,
          [](long Seed) { ::srand48_r(Seed, &VacuityStaticRand48); },
          [](unsigned short *Seed) -> unsigned short * {
            ::seed48_r(Seed, &VacuityStaticRand48);
            return VacuityStaticRand48.__old_x;
          },
          [](unsigned short *Parameters) {
            ::lcong48_r(Parameters, &VacuityStaticRand48);
          },
          false};
}

/// \returns whether that is also the definition that other modules find.
template <typename Function>
VACUITY_DETAIL_PER_MODULE bool findNext(Function *&Result, const char *Name) {
  void *First = ::dlsym(RTLD_DEFAULT, Name);
  void *Next = ::dlsym(RTLD_NEXT, Name);
  if (!Next) // This module comes after glibc.
    Next = First;
  Result = reinterpret_cast<Function *>(Next);
  return Next == First;
}

VACUITY_DETAIL_PER_MODULE inline GlibcFunctions findDynamicFunctions() {
  GlibcFunctions Found = {};
  Found.Bypassed = findNext(Found.Srand, "srand");
  findNext(Found.Srandom, "srandom");
  findNext(Found.Initstate, "initstate");
  findNext(Found.Setstate, "setstate");
  findNext(Found.Srand48, "srand48");
  findNext(Found.Seed48, "seed48");
  findNext(Found.Lcong48, "lcong48");
  return Found;
}

VACUITY_DETAIL_PER_MODULE inline const GlibcFunctions &glibc() {
  static const GlibcFunctions Functions =
      &VacuityStaticRand48 ? findStaticFunctions() : findDynamicFunctions();
  return Functions;
}

} // namespace detail
} // namespace vacuity

#endif // VACUITY_DETAIL_GLIBC_FUNCTIONS_H
