// The commands that decide the statements of one file, or of the stores of one sweep.
#include "cli/commands.hpp"
#include "cli/files/export_folder.hpp"
#include "cli/printer.hpp"
#include "cli/values.hpp"
#include "verify/run/verifier.hpp"
#include "verify/store/store.hpp"

namespace nimprove::cli {
namespace {

store::Locking locking_from(const Request& request) {
  return request.no_locks ? store::Locking::off : store::Locking::on;
}

void decide_file(const Request& request, run::Options options, Printer& printer, StatusLine& status) {
  const auto theory = std::make_shared<const lang::Theory>(
      lang::read_theory(lang::Source::read(request.operands.front()), request.ranges));
  printer.warn_about(0, *theory);
  const std::vector<std::size_t> chosen = chosen_statements(*theory, request);
  const std::size_t width = name_width(*theory, chosen);
  std::optional<store::Store> kept;
  if (!request.store.empty()) {
    options.store = &kept.emplace(request.store, store::Database::Access::write, locking_from(request));
    kept->ask(*theory, chosen, options.shard ? options.shard->count : 1);
  }
  if (request.command == "export") {
    const auto proofs =
        request.target == "lean" ? exports::lean_export(*theory, options) : exports::smt2_export(*theory, options);
    const FileWriter files(inputs_of(request), request.force, status);
    const ExportFolder folder(request.out, *proofs, files, status);
    bool is_complete = true;
    try {
      for (const std::size_t i : chosen) {
        run::Result result = proofs->add(i);
        is_complete &= result.is_true();
        printer.add(0, {theory, std::move(result)}, width);
      }
    } catch (...) {
      folder.update(false);
      throw;
    }
    return folder.update(is_complete);
  }
  run::Verifier verifier(*theory, options);
  const run::Scope scope = request.command == "prove" ? run::Scope::all : run::Scope::range;
  for (const std::size_t i : chosen) printer.add(0, {theory, verifier.decide(i, scope).result}, width);
}

void decide_stores(const Request& request, run::Options options, Printer& printer) {
  // All is checked in memory first, so that no file is made for stores that do not go together.
  const std::vector<std::filesystem::path> paths(request.operands.begin(), request.operands.end());
  std::optional<store::Store> joined(std::in_place, "", store::Database::Access::write, locking_from(request));
  std::vector<store::Store::Entry> entries = joined->absorb(paths);
  if (entries.empty()) throw solver::LimitReached("these stores are empty: no sweep has begun in them");
  if (!request.out.empty())
    entries = joined.emplace(request.out, store::Database::Access::write, locking_from(request)).absorb(paths);
  options.store = &*joined;
  options.sweeps = false;
  std::size_t width = 0;
  for (const auto& [theory, statement] : entries) width = std::max(width, name_width(*theory, {statement}));
  std::map<const lang::Theory*, run::Verifier> verifiers;
  for (const auto& [theory, statement] : entries) {
    const auto [verifier, is_new] = verifiers.try_emplace(theory.get(), *theory, options);
    std::string heading = theory->file;
    for (const lang::Expr* range : theory->range_formulas()) heading += ", " + range->span.brief();
    if (is_new) printer.heading(0, heading);
    printer.add(0, {theory, verifier->second.decide(statement, run::Scope::range).result}, width);
  }
}

}  // namespace

ExitCode run_statements(const Request& request, Interruption& interruption, StatusLine& status) {
  return Printer::run(request, interruption, status, [&](Printer& printer, const run::Options& options) {
    printer.fill(0, request.operands.front(), [&] {
      request.command == "merge" ? decide_stores(request, options, printer)
                                 : decide_file(request, options, printer, status);
    });
  });
}

}  // namespace nimprove::cli
