// libvacuity-tidy.so: loads the checks that were built for the running
// clang-tidy.
//
// A plugin for another version of LLVM may fail to load, and clang-tidy then
// goes on without it and exits 0. This library refers to no symbol of LLVM, so
// it always loads, and can stop the run.

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

#include <dlfcn.h>

namespace fs = std::filesystem;

[[noreturn]] static void stop(const std::string &Message) {
  std::fprintf(stderr, "vacuity: error: %s\n", Message.c_str());
  std::_Exit(2);
}

static std::string hostMajorVersion() {
  auto *GetClangFullVersion = reinterpret_cast<std::string (*)()>(
      dlsym(RTLD_DEFAULT, "_ZN5clang19getClangFullVersionB5cxx11Ev"));
  if (!GetClangFullVersion)
    stop("this program does not export Clang's symbols to plugins; use "
         "'vacuity-tidy' in its place");

  // Such as "Debian clang version 22.1.8 (1)".
  std::string Version = GetClangFullVersion();
  const std::string Lead = "clang version ";
  size_t Start = Version.find(Lead);
  if (Start == std::string::npos)
    stop("cannot find a version number in '" + Version + "'");
  Start += Lead.size();
  return Version.substr(Start, Version.find('.', Start) - Start);
}

static fs::path moduleFolder() {
  Dl_info Self;
  dladdr(reinterpret_cast<void *>(&moduleFolder), &Self);
  return fs::weakly_canonical(Self.dli_fname).parent_path() / "vacuity";
}

__attribute__((constructor)) static void loadChecks() {
  std::string Major = hostMajorVersion();
  fs::path Module = moduleFolder() / ("llvm-" + Major + ".so");
  if (!fs::exists(Module))
    stop("this is clang-tidy " + Major +
         ", and the checks are not built for it: there is no '" +
         Module.string() + "'; build them with LLVM_DIR set to LLVM " + Major +
         ", or use 'vacuity-tidy'");
  if (!dlopen(Module.c_str(), RTLD_NOW))
    stop("the checks were built for another build of LLVM " + Major + ": " +
         dlerror());
}
