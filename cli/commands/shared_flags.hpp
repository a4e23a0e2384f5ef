// Groups of flags that several commands have.
#pragma once

#include "cli/commands/flags.hpp"
#include "cli/report/printer.hpp"
#include "verify/decide/options.hpp"
#include "verify/lang/argument.hpp"
#include "verify/queries/comparison.hpp"
#include "verify/sweep/store/database.hpp"

namespace nimprove::cli {

/// --jobs, --max-heap, --max-steps and --memory.
void declare_limits(Flags& flags, sweep::Options& options);
/// The limits, with --timeout and --seed.
void declare_proof_limits(Flags& flags, decide::Options& options);
/// --after; and --misere, --sink and any other convention but the default.
void declare_ending(Flags& flags, lang::GameFlags& ending);
/// --from and --to.
void declare_heaps(Flags& flags, queries::HeapWindow& heaps);
/// --explain and --force, and if asked --report and --junit.
void declare_report(Flags& flags, ReportOptions& report, bool with_files = true);
void declare_progress(Flags& flags, bool& progress);
void declare_ranges(Flags& flags, std::vector<std::string>& ranges);
void declare_force(Flags& flags, bool& force);
void declare_locking(Flags& flags, store::Locking& locking);

}  // namespace nimprove::cli
