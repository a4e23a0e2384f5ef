#include "cli/lean_export.hpp"

#include <fmt/format.h>

#include "cli/output.hpp"

namespace nimprove::cli {

LeanExport::LeanExport(const lang::Theory& theory, run::Verifier& verifier, const run::Options& options,
                       const std::filesystem::path& folder)
    : verifier_(verifier),
      path_(folder / "Proof.lean"),
      file_(theory, std::chrono::duration_cast<smt::Clock::duration>(options.timeout),
            {smt::Clock::time_point::max(), options.budget.limits.stop, options.seed}) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw lang::InputError(folder.string(), "cannot write to this folder: " + error.message());
  require_replaceable(path_, lean::file_mark);
  write_file(path_, file_.text());
}

run::Result LeanExport::add(std::size_t statement) {
  run::Result result = verifier_.decide(statement, run::Scope::all).result;
  const auto start = smt::Clock::now();
  try {
    if (result.is_true()) {
      file_.add(statement, verifier_.foundations(statement, run::Scope::all));
    } else {
      file_.leave_out(statement, fmt::format("its verdict is {}", name_of(result.verdict)));
    }
  } catch (const lean::Unexportable& reason) {
    file_.leave_out(statement, reason.what());
    result.verdict = run::Verdict::unknown;
    result.reason = fmt::format("it is proved, but not exported: {}", reason.what());
  }
  result.seconds += std::chrono::duration<double>(smt::Clock::now() - start).count();
  write_file(path_, file_.text());
  return result;
}

}  // namespace nimprove::cli
