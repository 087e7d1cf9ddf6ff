#include "lib/project/parse/TypeTables.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/Config/llvm-config.h"

namespace vacuity {

// The tables are private, so the build turns access control off for this file.
// With another version of Clang, which may have other tables, it does nothing.
void reserveTypeTables([[maybe_unused]] clang::ASTContext &AST) {
#if LLVM_VERSION_MAJOR == 22
  if (!AST.getLangOpts().CPlusPlus)
    return;
  const auto Reserve = [](unsigned Count, auto &...Tables) {
    (Tables.reserve(Count), ...);
  };
  Reserve(1U << 17, AST.FunctionProtoTypes, AST.SubstTemplateTypeParmTypes);
  Reserve(1U << 15, AST.DependentDecltypeTypes, AST.DependentNameTypes,
          AST.LValueReferenceTypes, AST.PackExpansionTypes, AST.PointerTypes,
          AST.QualifiedTemplateNames, AST.RValueReferenceTypes, AST.TagTypes,
          AST.TemplateSpecializationTypes, AST.TemplateTypeParmTypes,
          AST.TypedefTypes);
#endif
}

} // namespace vacuity
