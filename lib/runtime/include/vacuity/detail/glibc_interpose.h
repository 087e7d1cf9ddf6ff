// Defines the seed functions, so that every call in the process is observed.

#ifndef VACUITY_DETAIL_GLIBC_INTERPOSE_H
#define VACUITY_DETAIL_GLIBC_INTERPOSE_H

#include "../scoped_seed.h"
#include "glibc_functions.h"
#include "glibc_state.h"
#include "observer.h"

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <link.h>

namespace vacuity {
namespace detail {

/// Turns the address in 'Offset' into a module and an offset for 'addr2line'.
inline int locateCaller(dl_phdr_info *Module, std::size_t, void *Argument) {
  SeedCall &Call = *static_cast<SeedCall *>(Argument);
  const std::uintptr_t Offset = Call.Offset - Module->dlpi_addr;
  for (int I = 0; I < Module->dlpi_phnum; ++I) {
    const auto &Segment = Module->dlpi_phdr[I];
    if (Segment.p_type != PT_LOAD ||
        Offset - Segment.p_vaddr >= Segment.p_memsz)
      continue;
    const char *Slash = std::strrchr(Module->dlpi_name, '/');
    const char *Name = Slash ? Slash + 1 : Module->dlpi_name;
    if (*Name == '\0')
      Name = program_invocation_short_name;
    const std::size_t Length = ::strnlen(Name, sizeof Call.Module - 1);
    std::memcpy(Call.Module, Name, Length);
    Call.Module[Length] = '\0';
    Call.Offset = Offset;
    return 1;
  }
  return 0;
}

/// One call of a seed function. Its methods make the call and trace it.
class ObservedCall {
public:
  ObservedCall(const char *Name, const void *ReturnAddress)
      : Function(Name), Caller(ReturnAddress),
        State(Lock ? &glibcState() : nullptr) {}
  ObservedCall(const ObservedCall &) = delete;
  ObservedCall &operator=(const ObservedCall &) = delete;

  template <typename Integer>
  void seed(SeedTrace &Trace, void (*Real)(Integer), Integer Seed) {
    Real(Seed);
    if (State)
      describe(Trace.seeded(), true, static_cast<long>(Seed));
  }

  char *initstate(const GlibcFunctions &Real, unsigned Seed, char *Buffer,
                  std::size_t Size) {
    char *Old = Real.Initstate(Seed, Buffer, Size);
    if (State && Old) {
      leave(Old, Buffer);
      describe(observer().Random.seeded(), true, static_cast<long>(Seed));
    }
    return Old;
  }

  char *setstate(const GlibcFunctions &Real, char *Buffer) {
    // Taken first: once the buffer is in use, another thread may draw.
    const Digest New = State ? State->digestOfBuffer(Buffer) : Unreadable;
    char *Old = Real.Setstate(Buffer);
    if (State && Old) {
      leave(Old, Buffer);
      if (Old != Buffer)
        describe(observer().Random.set(New));
    }
    return Old;
  }

  unsigned short *seed48(const GlibcFunctions &Real, unsigned short *Seed) {
    if (!State)
      return Real.Seed48(Seed);
    SeedTrace &Trace = observer().Rand48;
    const bool WasInDebt = Trace.current().InDebt;
    const Digest Before = digestOf(*State->readRand48());
    unsigned short *Old = Real.Seed48(Seed);
    // In this order, seeding with the value that it already has is a seed.
    describe(Trace.set(digestOf(*State->readRand48())));
    if (!WasInDebt)
      Trace.saved(Before);
    return Old;
  }

  void lcong48(const GlibcFunctions &Real, unsigned short *Parameters) {
    Real.Lcong48(Parameters);
    if (State)
      describe(observer().Rand48.set(digestOf(*State->readRand48())));
  }

private:
  void leave(const char *Old, char *New) {
    State->switchedTo(New);
    if (!observer().Random.current().InDebt)
      observer().Random.saved(State->digestOfBuffer(Old));
  }

  void describe(SeedCall *Call, bool HasSeed = false, long Seed = 0) const {
    if (!Call)
      return;
    Call->Function = Function;
    Call->HasSeed = HasSeed;
    Call->Seed = Seed;
    Call->Guarded = liveGuards() > 0;
    Call->Module[0] = '\0';
    // The return address may belong to the next line.
    Call->Offset = reinterpret_cast<std::uintptr_t>(Caller) - 1;
    ::dl_iterate_phdr(locateCaller, Call);
  }

  const ObserverLock Lock{};
  const char *Function;
  const void *Caller;
  GlibcState *State;
};

} // namespace detail
} // namespace vacuity

// The linker exports these with no flag, because glibc defines the same names.
// They are weak, so several files may include this, and a user's own mock wins.
#define VACUITY_DETAIL_INTERPOSE                                               \
  extern "C" __attribute__((weak, used, noinline, visibility("default")))
#define VACUITY_DETAIL_OBSERVE                                                 \
  const auto &Real = ::vacuity::detail::glibc();                               \
  ::vacuity::detail::ObservedCall Call(__func__, __builtin_return_address(0))

// NOLINTBEGIN(misc-definitions-in-headers): weak definitions may repeat.
VACUITY_DETAIL_INTERPOSE void srand(unsigned Seed) noexcept {
  VACUITY_DETAIL_OBSERVE;
  Call.seed(vacuity::detail::observer().Random, Real.Srand, Seed);
}

VACUITY_DETAIL_INTERPOSE void srandom(unsigned Seed) noexcept {
  VACUITY_DETAIL_OBSERVE;
  Call.seed(vacuity::detail::observer().Random, Real.Srandom, Seed);
}

VACUITY_DETAIL_INTERPOSE char *initstate(unsigned Seed, char *Buffer,
                                         std::size_t Size) noexcept {
  VACUITY_DETAIL_OBSERVE;
  return Call.initstate(Real, Seed, Buffer, Size);
}

VACUITY_DETAIL_INTERPOSE char *setstate(char *Buffer) noexcept {
  VACUITY_DETAIL_OBSERVE;
  return Call.setstate(Real, Buffer);
}

VACUITY_DETAIL_INTERPOSE void srand48(long Seed) noexcept {
  VACUITY_DETAIL_OBSERVE;
  Call.seed(vacuity::detail::observer().Rand48, Real.Srand48, Seed);
}

VACUITY_DETAIL_INTERPOSE unsigned short *
seed48(unsigned short Seed[3]) noexcept {
  VACUITY_DETAIL_OBSERVE;
  return Call.seed48(Real, Seed);
}

VACUITY_DETAIL_INTERPOSE void lcong48(unsigned short Parameters[7]) noexcept {
  VACUITY_DETAIL_OBSERVE;
  Call.lcong48(Real, Parameters);
}
// NOLINTEND(misc-definitions-in-headers)

#undef VACUITY_DETAIL_OBSERVE
#undef VACUITY_DETAIL_INTERPOSE

#endif // VACUITY_DETAIL_GLIBC_INTERPOSE_H
