// The export to Lean: each statement is proved, and its evidence becomes a certificate in one file.
#include <fmt/format.h>

#include "verify/export/export.hpp"
#include "verify/export/lean/proof_file.hpp"

namespace nimprove::exports {
namespace {

class LeanExport final : public Export {
 public:
  LeanExport(const lang::Theory& theory, const decide::Options& options)
      : verifier_(theory, options), file_(theory, verifier_, options) {}

  decide::Result add(std::size_t statement) override {
    const Clock::time_point deadline = verifier_.deadline(sweep::Scope::all);
    decide::Result result = verifier_.decide(statement, sweep::Scope::all);
    const auto start = Clock::now();
    try {
      if (result.is_true()) {
        file_.add(statement, deadline);
      } else {
        file_.leave_out(statement, fmt::format("its verdict is {}", name_of(result.verdict)));
      }
    } catch (const lean::Unexportable& reason) {
      file_.leave_out(statement, reason.what());
      mark_not_exported(result, reason.what());
    }
    result.seconds += std::chrono::duration<double>(Clock::now() - start).count();
    return result;
  }

  [[nodiscard]] std::vector<File> files() const override { return {{name, std::string(lean_mark) + file_.text()}}; }
  [[nodiscard]] bool may_write(const std::string& file_name) const override { return file_name == name; }

  [[nodiscard]] std::set<std::string> theorems_in(std::span<const File> files) const override {
    return names_after("#print axioms ", files);
  }

  /// The file states each theorem in full, so it stays right whatever becomes of the theorem file.
  [[nodiscard]] bool withdraws(const std::string& /*theorem*/) const override { return false; }

 private:
  static constexpr const char* name = "Proof.lean";

  decide::Verifier verifier_;
  lean::ProofFile file_;
};

}  // namespace

std::unique_ptr<Export> lean_export(const lang::Theory& theory, const decide::Options& options) {
  return std::make_unique<LeanExport>(theory, options);
}

}  // namespace nimprove::exports
