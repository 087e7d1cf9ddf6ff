// Whose code a file or a declaration is.

#ifndef VACUITY_LIB_MODEL_SOURCE_FILECLASSIFIER_H
#define VACUITY_LIB_MODEL_SOURCE_FILECLASSIFIER_H

#include "lib/catalog/Framework.h"
#include "lib/model/source/Configurations.h"
#include "lib/model/source/TextScan.h"

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"

#include <optional>

namespace clang {
class Decl;
class Preprocessor;
class SourceManager;
} // namespace clang

namespace vacuity {

enum class Origin : uint8_t {
  /// The standard library, the C library, the compiler, and vacuity's headers.
  Library,
  Framework,
  TestCode,
  Subject,
};

/// It can be asked while the unit is still being parsed. A location inside a
/// macro counts as the place where the macro is used.
class FileClassifier {
public:
  FileClassifier(clang::Preprocessor &PP, const ModelOptions &Options);

  /// From now on, answers are final.
  void setParsed() {
    Parsed = true;
    Included.clear();
  }

  Origin originOf(clang::SourceLocation Loc);
  Origin originOf(const clang::Decl &D);

  /// Whether the model reads the function bodies at \p Loc. It passes over all
  /// others even if they were parsed, so that skipping them changes nothing.
  bool isRead(clang::SourceLocation Loc);
  /// Makes that hold for the main file, whoever's it is.
  void readMainFile() { ReadsMainFile = true; }
  bool isExcluded(clang::SourceLocation Loc);
  /// The answers that isExcluded has given, by the paths that it matched.
  const llvm::StringMap<bool> &exclusions() const { return Exclusions; }
  /// Whether \p Loc is directly in a branch of an `#if` that has another.
  bool hasOtherBranch(clang::SourceLocation Loc);
  /// By how the file was found: a pragma or a line marker changes nothing.
  bool isSystem(clang::SourceLocation Loc) { return fileAt(Loc).IsSystem; }

  /// The framework whose own file holds the spelling of the token at \p Loc.
  const Framework *frameworkSpelling(clang::SourceLocation Loc);
  /// The frameworks that the unit uses, or else plainProgram().
  llvm::ArrayRef<const Framework *> includedFrameworks();
  /// A piece of advice from the table of \p Words, with its macro named as in
  /// this unit. Empty if the unit has no such macro.
  std::string advice(const Framework &Words, llvm::StringRef Text);
  bool definesMacro(llvm::StringRef Name) const;
  /// The text of the file that defines the macro \p Name, if any.
  llvm::StringRef fileDefining(llvm::StringRef Name) const;
  /// Whether `#include <Header>` would find a file.
  bool canInclude(llvm::StringRef Header) const;

private:
  struct File {
    std::string Path;
    const Framework *Owner = nullptr;
    bool IsSystem = false;
    bool IsLibrary = false;
    std::optional<bool> HasTestPath;
    std::optional<bool> IsTestCode;
    std::optional<TextEvidence> Evidence;
    std::optional<std::vector<ConditionalBlock>> Blocks;
  };

  File &file(clang::FileID ID);
  File &fileAt(clang::SourceLocation Loc);
  const TextEvidence &evidence(clang::FileID ID);
  bool isTestCode(clang::FileID ID);
  bool uses(const Framework &Candidate);
  std::string absolutePath(clang::FileID ID) const;
  llvm::StringRef projectPath(llvm::StringRef Absolute);

  clang::Preprocessor &PP;
  const clang::SourceManager &SM;
  const ModelOptions &Options;
  llvm::DenseMap<clang::FileID, std::unique_ptr<File>> Files;
  llvm::StringMap<bool> Exclusions;
  std::optional<std::string> Root;
  llvm::SmallVector<const Framework *, 1> Included;
  bool Parsed = false;
  bool ReadsMainFile = false;
};

} // namespace vacuity

#endif
