#include "verify/sweep/sweep.hpp"

#include <thread>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/decide/verifier.hpp"

namespace nimprove::test {

BOOST_AUTO_TEST_SUITE(sweep_sweep)

BOOST_AUTO_TEST_CASE(any_extents_and_shards_visit_each_instance_once_and_in_order) {
  const lang::Theory theory =
      theory_of("params a, b, c\nassume b < a and a - b <= c < 2a and a mod 5 != 0\nrange a = 2..25\nclaim t: true");
  std::vector<lang::Instance> all;
  for (int a = 2; a <= 25; ++a) {
    for (int b = 0; b < a && a % 5 != 0; ++b) {
      for (int c = a - b; c < 2 * a; ++c) all.push_back({a, b, c});
    }
  }
  const sweep::Space space(theory, sweep::Scope::range, {});
  const std::vector<lang::Instance> cuts{{},         {0, 9, 9},  {7, 3, 5},   {7, 3, 6},
                                         {7, 99, 0}, {10, 1, 1}, {12, 0, 99}, {30, 0, 0}};
  std::vector<lang::Instance> seen;
  for (std::uint32_t index = 0; index < 3; ++index) {
    sweep::SweepPlan plan{{}, 3};
    plan.shard = {index, 3};
    store::Coverage coverage;
    plan.on_stretch = [&](const store::FinishedPart& stretch) { coverage.add(stretch); };
    for (std::size_t i = cuts.size(); i-- > 0;) {
      plan.extents = {{cuts[i], i + 1 < cuts.size() ? std::optional(cuts[i + 1]) : std::nullopt}};
      const std::size_t before = seen.size();
      const auto record = [](sweep::InstanceEvaluator& probe, std::vector<sweep::Record>& output) {
        // Now and then a chunk runs out of time, and its rest is put back.
        if (probe.instance()[0] == 18 && probe.instance()[2] == 10)
          std::this_thread::sleep_for(std::chrono::milliseconds(60));
        output.emplace_back(probe.instance().begin(), probe.instance().end());
        return std::nullopt;
      };
      examine_box(space, *space.box(), plan, {{}, record, [&](std::span<const sweep::Record> records) {
                                                for (const sweep::Record& each : records) {
                                                  seen.emplace_back();
                                                  for (const auto& cell : each)
                                                    seen.back().push_back(std::get<Number>(*cell));
                                                }
                                              }});
      BOOST_CHECK(std::is_sorted(seen.begin() + static_cast<std::ptrdiff_t>(before), seen.end()));
    }
    BOOST_CHECK(coverage.gaps().empty());
    BOOST_CHECK_EQUAL(coverage.stretches().size(), 1);
  }
  std::ranges::sort(seen);
  BOOST_CHECK(seen == all);
}

BOOST_AUTO_TEST_CASE(an_instance_gets_all_the_memory_however_many_threads_there_are) {
  decide::Options options = with_engine(decide::Engine::exact);
  options.limits.memory = 8 << 20;
  const std::string text = "params k\nrange k = 1..9\ngame {1}\nclaim c: remoteness(k^6) = k^6";
  for (const unsigned jobs : {1U, 16U}) {
    options.jobs = jobs;
    BOOST_CHECK_EQUAL(outcome(text, sweep::Scope::range, options), "holds");
    check_has(outcome(replaced(text, "1..9", "1..12"), sweep::Scope::range, options),
              "unknown: at k = 11: the table of the game's values needs 13.52 MiB of memory, and the limit is 8 MiB");
  }
}

BOOST_AUTO_TEST_CASE(progress_estimates_what_is_left) {
  const lang::Theory theory = theory_of(replaced(proof_file("outcome_period.thm"), "3..256", "3..1024"));
  std::stop_source stop;
  decide::Options options;
  options.limits.stop = stop.get_token();
  sweep::Progress last;
  options.on_progress = [&](const sweep::Progress& progress) {
    if (progress.rate == 0) return;
    last = progress;
    stop.request_stop();
  };
  BOOST_CHECK_THROW(decide::Verifier(theory, options).decide(0, sweep::Scope::range), Interrupted);
  BOOST_CHECK_CLOSE(static_cast<double>(last.instances) + last.rate * last.seconds_left.value(), 178'433'024.0, 15);
}

BOOST_AUTO_TEST_CASE(set_parameters) {
  check_cases([](const std::string& text) { return outcome(text, sweep::Scope::range, {}); },
              {{"params S subset 1..12\ngame S\nclaim c: preperiod = 0", "refuted S={2, 4, 7}"},
               {"params S ⊆ {3, 100, 10^20}\nclaim c: S != {} and S ⊆ {3, 100}",
                "refuted S={100000000000000000000} x=100000000000000000000"},
               {"params S subset primes & 1..12\nclaim c: sum(s for s in S) != 10", "refuted S={2, 3, 5}"},
               {"params n, S subset 1..n\nrange n = 0..5\nclaim c: count(S, 0, 9) < 3", "refuted n=3 S={1, 2, 3}"},
               {"params S subset 1..5\nassume 2 in S\nclaim c: min(S) <= 2", "holds"},
               {"params S subset 0..2\ngame S\nclaim c: period > 0", "error: at S = {0})"},
               {"params S subset {}\nclaim c: false", "vacuous"},
               {"params S subset squares\nclaim c: true", "error: cannot be listed"},
               {"params S subset 1..3\nrange S = 1..2\nclaim c: true", "error: has its range from 'params'"}});
  BOOST_CHECK_EQUAL(by_z3("params S subset 1..3\nclaim c: 4 not in S"), "holds");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
