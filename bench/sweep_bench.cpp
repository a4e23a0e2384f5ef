// A whole `verify` of Ward's conjecture, against only the periods of its games by the plain algorithm.
#include "bench/ratio.hpp"
#include "solver/plain.hpp"
#include "verify/decide/verifier.hpp"

namespace nimprove::bench {
namespace {

constexpr solver::Heap largest_move = 256;

std::uint64_t plain_periods() {
  const solver::Limits limits;
  std::uint64_t games = 0;
  for (solver::Heap c = 3; c <= largest_move; ++c) {
    for (solver::Heap b = 2; b < c; ++b) {
      for (solver::Heap a = 1; a < b; ++a) {
        if (a + b != c && plain_periodicity(solver::Game({a, b, c}), solver::ValueKind::nim, limits).period > 0)
          ++games;
      }
    }
  }
  return games;
}

Job verify_ward(unsigned jobs) {
  return [=] {
    const std::vector ranges{"c=3.." + std::to_string(largest_move)};
    const lang::Theory theory = lang::read_theory(lang::Source::read(NIMPROVE_PROOFS "/ward.thm"), ranges);
    decide::Options options;
    options.jobs = jobs;
    return decide::Verifier(theory, options)
        .decide(theory.find_statement("ward"), sweep::Scope::range)
        .counts.instances.value_or(0);
  };
}

[[maybe_unused]] const bool registered = compare("sweep/ward/one_thread", plain_periods, verify_ward(1), 2) &&
                                         compare("sweep/ward/two_threads", verify_ward(1), verify_ward(2), 5);

}  // namespace
}  // namespace nimprove::bench
