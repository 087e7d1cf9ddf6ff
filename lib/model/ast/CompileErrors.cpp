#include "lib/model/ast/CompileErrors.h"

#include "clang/Frontend/ChainedDiagnosticConsumer.h"

using namespace clang;

namespace vacuity {

namespace {

class Recorder : public DiagnosticConsumer {
public:
  explicit Recorder(std::shared_ptr<CompileErrors> Errors)
      : Errors(std::move(Errors)) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note) {
      // A warning that -Werror promotes leaves the AST whole.
      InError = Level >= DiagnosticsEngine::Error &&
                Info.getID() < diag::DIAG_UPPER_LIMIT &&
                Info.getDiags()->getDiagnosticIDs()->isDefaultMappingAsError(
                    Info.getID());
      if (InError)
        Errors->emplace_back();
    }
    if (InError)
      Errors->back().push_back(Info.getLocation());
  }

private:
  std::shared_ptr<CompileErrors> Errors;
  bool InError = false;
};

} // namespace

std::shared_ptr<const CompileErrors>
watchCompileErrors(DiagnosticsEngine &Engine) {
  auto Errors = std::make_shared<CompileErrors>();
  auto Second = std::make_unique<Recorder>(Errors);
  if (Engine.ownsClient())
    Engine.setClient(
        new ChainedDiagnosticConsumer(Engine.takeClient(), std::move(Second)));
  else if (Engine.getClient())
    Engine.setClient(
        new ChainedDiagnosticConsumer(Engine.getClient(), std::move(Second)));
  return Errors;
}

} // namespace vacuity
