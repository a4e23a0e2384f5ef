// `verify` decides the statements of a file on its range, perhaps one shard at a time and with a store.
#include "cli/commands/arguments.hpp"
#include "cli/commands/command.hpp"
#include "cli/commands/shared_flags.hpp"
#include "cli/commands/theorem_argument.hpp"
#include "verify/decide/verifier.hpp"
#include "verify/sweep/store/store.hpp"

namespace nimprove::cli {
namespace {

class Verify final : public Command {
 public:
  void declare(Flags& flags) override {
    using decide::Engine;
    options_.declare(flags);
    declare_ranges(flags, options_.ranges);
    flags.choice("--engine", options_.deciding.engine,
                 {{"auto", Engine::automatic}, {"z3", Engine::z3}, {"exact", Engine::exact}},
                 "Who decides (default: auto)");
    flags.path("--store", store_, "Keep finished work here, and go on from what it holds");
    flags
        .value("--shard", "I/N", "Sweep only share I of N, counting from 0",
               [this](const std::string& text) { options_.deciding.shard = shard_from(text); })
        .must_be_given = true;
    declare_locking(flags, locking_);
    declare_report(flags, options_.report);
    declare_progress(flags, progress);
  }

  ExitCode run(Console& console, Interruption& interruption) override {
    if (options_.deciding.engine == decide::Engine::z3 && (options_.deciding.shard || !store_.empty())) {
      throw InputError("--engine", "Z3 takes a range as a whole, so there is nothing to store or to share",
                       "use --store and --shard with the engine auto or exact");
    }
    return Printer::run({format, options_.report, {options_.file, store_}}, options_.deciding, console, interruption,
                        [&](Printer& printer) { printer.fill(0, options_.file, [&] { verify(printer); }); });
  }

 private:
  void verify(Printer& printer) const {
    const TheoremArgument file(options_, printer);
    decide::Options deciding = options_.deciding;
    std::optional<store::Store> kept;
    if (!store_.empty()) {
      deciding.store = &kept.emplace(store_, store::Database::Access::write, locking_);
      kept->ask(*file.theory, file.chosen, deciding.shard ? deciding.shard->count : 1);
    }
    decide::Verifier verifier(*file.theory, deciding);
    file.report([&](std::size_t i) { return verifier.decide(i, decide::Scope::range); });
  }

  TheoremOptions options_;
  std::string store_;
  store::Locking locking_ = store::Locking::on;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace nimprove::cli
