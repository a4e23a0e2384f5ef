#include "cli/commands/shared_flags.hpp"

#include "cli/commands/arguments.hpp"

namespace nimprove::cli {

void declare_limits(Flags& flags, sweep::Options& options) {
  flags
      .value("--jobs", "N", "Threads (default: the cores that the process may use)",
             [&](const std::string& text) {
               options.jobs = static_cast<unsigned>(limit_from("--jobs", text, solver::most_threads()));
             })
      .is_limit = true;
  flags
      .value("--max-heap", "N", "Heaps searched for one period (default: 10^11, or for a splitting game about 15 s)",
             [&](const std::string& text) { options.limits.search_up_to(limit_from("--max-heap", text)); })
      .is_limit = true;
  flags
      .value("--max-steps", "N", "Steps of the exact evaluator for one instance (default: 2e9)",
             [&](const std::string& text) { options.limits.max_steps = limit_from("--max-steps", text); })
      .is_limit = true;
  flags
      .value("--memory", "SIZE", "Such as 512M or 4G (default: half of what the process may use)",
             [&](const std::string& text) { options.limits.memory = bytes_from(text); })
      .is_limit = true;
}

void declare_proof_limits(Flags& flags, decide::Options& options) {
  declare_limits(flags, options);
  flags
      .value("--timeout", "SECONDS", "Time for one proof; on a range, in Z3 only (default: 120, in Z3 only)",
             [&](const std::string& text) {
               options.timeout = seconds_from(text);
               options.timeout_bounds_proofs = true;
             })
      .is_limit = true;
  flags.value("--seed", "N", "Z3's random seed (default: 0)", [&](const std::string& text) {
    options.limits.seed = static_cast<unsigned>(mod(integer_from("--seed", text), INT32_MAX).small());
  });
}

void declare_ending(Flags& flags, lang::GameFlags& ending) {
  const auto chosen = std::make_shared<std::string>();
  for (const solver::ConventionName& name : std::span(solver::convention_names).subspan(1)) {
    const std::string flag = "--" + std::string(name.keyword);
    flags.add({flag, std::string(name.summary), Flag::Count::none, [&ending, name, flag, chosen](const std::string&) {
                 if (!chosen->empty())
                   throw InputError(flag, *chosen + " excludes " + flag, "a game has one convention");
                 *chosen = flag;
                 ending.convention = name.convention;
               }});
  }
  flags
      .value("--after", "SEED", "The values of the heaps just below 0, such as PPN or 012",
             [&ending](const std::string& text) { ending.seed = text; })
      .must_be_given = true;
}

void declare_heaps(Flags& flags, queries::HeapWindow& heaps) {
  flags
      .value("--from", "M", "The first heap (default: 0)",
             [&](const std::string& text) { heaps.from = integer_from("--from", text); })
      .must_be_given = true;
  flags.value("--to", "N", "The last heap", [&](const std::string& text) {
    heaps.to = integer_from("--to", text);
    if (heaps.from > *heaps.to)
      throw InputError("--from", "the range of heaps is backwards: --from is larger than --to");
  });
}

void declare_report(Flags& flags, ReportOptions& report, bool with_files) {
  flags.toggle("--explain", report.explain, "After each verdict, outline its proof, or say what was tried");
  if (with_files) {
    flags.path("--report", report.page, "Also write the results as one HTML page");
    flags.path("--junit", report.junit, "Also write the results as JUnit XML");
  }
  declare_force(flags, report.force);
}

void declare_progress(Flags& flags, bool& progress) {
  flags.toggle("--progress", progress, "Log progress even if standard error is not a terminal");
}

void declare_ranges(Flags& flags, std::vector<std::string>& ranges) {
  flags.list("--range", "a=LO..HI", ranges, "Replace the range of a parameter; may be repeated");
}

void declare_force(Flags& flags, bool& force) {
  flags.toggle("--force", force, "Replace a file that would otherwise be refused");
}

void declare_locking(Flags& flags, store::Locking& locking) {
  flags.add({"--no-locks", "For a file system without locks; only one process may use a store", Flag::Count::none,
             [&](const std::string&) { locking = store::Locking::off; }});
}

}  // namespace nimprove::cli
