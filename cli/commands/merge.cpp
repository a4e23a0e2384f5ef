// `merge` joins the stores of sweeps, and gives the verdicts on all that they cover without sweeping anything.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands/command.hpp"
#include "cli/commands/shared_flags.hpp"
#include "verify/decide/verifier.hpp"
#include "verify/sweep/store/store.hpp"

namespace nimprove::cli {
namespace {

using Refusals = decltype(store::Store::Absorbed::refusals);

/// An error whose whole message is given.
struct Refusal : InputError {
  explicit Refusal(const std::string& message) : InputError("", "") { BadInput::operator=(BadInput(message)); }
};

class Merge final : public Command {
 public:
  void declare(Flags& flags) override {
    flags.operands("STORE", stores_, "Files that 'verify --store' or 'merge' wrote");
    flags.path("--out", out_, "The store to add them to");
    declare_locking(flags, locking_);
    declare_proof_limits(flags, deciding_);
    declare_report(flags, report_);
    declare_progress(flags, progress);
  }

  ExitCode run(Console& console, Interruption& interruption) override {
    std::vector<std::string> inputs = stores_;
    inputs.push_back(out_);
    return Printer::run({format, report_, inputs}, deciding_, console, interruption, [&](Printer& printer) {
      Refusals refusals;
      printer.fill(0, stores_.front(), [&] { merge(printer, refusals); });
      for (std::size_t section = 1; const auto& [store, message] : refusals)
        printer.fill(section++, store, [&text = message] { throw Refusal(text); });
    });
  }

 private:
  void merge(Printer& printer, Refusals& refusals) const {
    // All is checked in memory first, so that no file is made for stores that do not go together.
    const std::vector<std::filesystem::path> paths(stores_.begin(), stores_.end());
    std::optional<store::Store> joined(std::in_place, "", store::Database::Access::write, locking_);
    store::Store::Absorbed absorbed = joined->absorb(paths);
    refusals = absorbed.refusals;
    if (absorbed.entries.empty() && refusals.empty())
      throw solver::LimitReached("these stores are empty: no sweep has begun in them");
    if (!out_.empty()) absorbed = joined.emplace(out_, store::Database::Access::write, locking_).absorb(paths);

    decide::Options deciding = deciding_;
    deciding.store = &*joined;
    deciding.sweeps = false;
    std::size_t width = 0;
    for (const auto& [theory, statement, meaning] : absorbed.entries)
      width = std::max(width, print::name_width(*theory, {statement}));
    std::map<const lang::Theory*, decide::Verifier> verifiers;
    std::string last_heading;
    for (std::size_t i = 0; const auto& [theory, statement, meaning] : absorbed.entries) {
      const auto verifier = verifiers.try_emplace(theory.get(), *theory, deciding).first;
      std::string heading = theory->file;
      for (const std::string& range : theory->range_texts()) heading += ", " + range;
      if (const auto own = absorbed.own_ranges.find(i++); own != absorbed.own_ranges.end())
        heading += fmt::format(" (only a part of the file's own range, {})", fmt::join(own->second, ", "));
      if (heading != std::exchange(last_heading, heading)) printer.heading(0, heading);
      printer.add(0, {theory, verifier->second.decide(statement, decide::Scope::range), true}, width);
    }
  }

  std::vector<std::string> stores_;
  std::string out_;
  store::Locking locking_ = store::Locking::on;
  decide::Options deciding_;
  ReportOptions report_;
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<Merge>(); }

}  // namespace nimprove::cli
