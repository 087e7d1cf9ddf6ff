// Every difference between the versions of LLVM that the plugin is built for.
//
// The rest of the code is written for LLVM 22. For an older one, the build
// includes this header at the top of every file.

#ifndef VACUITY_LIB_COMPAT_LLVMVERSIONS_H
#define VACUITY_LIB_COMPAT_LLVMVERSIONS_H

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Inclusions/HeaderIncludes.h"
#include "llvm/Config/llvm-config.h"

#include <optional>
#include <string>

#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

#if LLVM_VERSION_MAJOR < 16
// Only a macro can give a member its later name.
#define starts_with startswith
#define starts_with_insensitive startswith_insensitive
#define ends_with endswith
#define ends_with_insensitive endswith_insensitive

namespace llvm {
template <class T, unsigned N>
ArrayRef(const SmallVector<T, N> &) -> ArrayRef<T>;
template <class T> ArrayRef(const std::vector<T> &) -> ArrayRef<T>;
} // namespace llvm
#endif

#if LLVM_VERSION_MAJOR < 18
#define isPureVirtual isPure
#endif

namespace vacuity::compat {

inline std::optional<std::string> excludeHeaderFilter(
    [[maybe_unused]] const clang::tidy::ClangTidyOptions &Options) {
#if LLVM_VERSION_MAJOR < 19
  return std::nullopt;
#else
  return Options.ExcludeHeaderFilterRegex;
#endif
}

inline auto insertAngled(const clang::tooling::HeaderIncludes &Includes,
                         llvm::StringRef Header) {
#if LLVM_VERSION_MAJOR < 16
  return Includes.insert(Header, /*IsAngled=*/true);
#else
  return Includes.insert(Header, /*IsAngled=*/true,
                         clang::tooling::IncludeDirective::Include);
#endif
}

/// Lets the parse go on, with no error, past an `#include` that finds no file.
class MissingFileSkipper : public clang::PPCallbacks {
public:
  MissingFileSkipper(clang::Preprocessor &PP, bool (*Skips)(llvm::StringRef))
      : PP(PP), Skips(Skips) {}

#if LLVM_VERSION_MAJOR < 15
  bool FileNotFound(llvm::StringRef Name,
                    llvm::SmallVectorImpl<char> &) override {
    PP.SetSuppressIncludeNotFoundError(Skips(Name));
    return false;
  }
#else
  bool FileNotFound(llvm::StringRef Name) override { return Skips(Name); }
#endif

  clang::Preprocessor &PP;

private:
  bool (*Skips)(llvm::StringRef);
};

/// Whether each fix is applied by itself, as in an editor.
inline bool areDiagsSelfContained(
    [[maybe_unused]] const clang::tidy::ClangTidyContext &Context) {
#if LLVM_VERSION_MAJOR < 15
  return false;
#else
  return Context.areDiagsSelfContained();
#endif
}

} // namespace vacuity::compat

#endif
