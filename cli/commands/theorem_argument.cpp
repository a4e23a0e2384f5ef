#include "cli/commands/theorem_argument.hpp"

#include "cli/commands/shared_flags.hpp"

namespace nimprove::cli {

void TheoremOptions::declare(Flags& flags) {
  flags.operand("FILE", file, "A theorem file");
  flags.list("--only", "NAME", only, "Decide only this statement; may be repeated");
  declare_proof_limits(flags, deciding);
}

TheoremArgument::TheoremArgument(const TheoremOptions& options, Printer& printer, std::size_t section)
    : theory(std::make_shared<const lang::Theory>(lang::read_theory(Source::read(options.file), options.ranges))),
      chosen(theory->choose_statements(options.only)),
      printer_(printer),
      section_(section) {}

void TheoremArgument::report(const std::function<decide::Result(std::size_t statement)>& decide) const {
  const std::size_t width = print::name_width(*theory, chosen);
  for (const std::size_t i : chosen) printer_.add(section_, {theory, decide(i)}, width);
}

}  // namespace nimprove::cli
