// Z3's own time limit can deadlock in 4.8.12, and its handler for Ctrl-C is global. So both are off, and a watchdog
// thread interrupts the context instead. It keeps doing so, since an interrupt between two checks is lost.
#include "verify/smt/session.hpp"

#include <fmt/format.h>
#include <z3++.h>

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_map>

namespace nimprove::smt {

using logic::Formula;
using logic::Monomial;
using logic::Number;

struct Session::State {
  State(Allowance given, Arithmetic arithmetic) : allowance(std::move(given)), solver(context, z3::solver::simple()) {
    z3::params options(context);
    options.set("ctrl_c", false);
    options.set("random_seed", allowance.seed);
    options.set("arith.solver", arithmetic == Arithmetic::simplex ? 2U : 6U);
    solver.set(options);
  }

  void watch(const std::stop_token& finished) {
    std::mutex mutex;
    std::condition_variable_any never;
    std::unique_lock lock(mutex);
    while (!never.wait_for(lock, finished, std::chrono::milliseconds(20), [&] { return finished.stop_requested(); })) {
      if (!allowance.spent() && Clock::now() < check_deadline.load()) continue;
      broken = true;
      context.interrupt();
    }
  }

  z3::expr numeral(const Number& value) { return context.int_val(value.str().c_str()); }

  z3::expr unknown(const Monomial& monomial) {
    auto known = unknowns.find(monomial);
    if (known == unknowns.end()) {
      known = unknowns.emplace(monomial, context.int_const(fmt::format("v{}", fmt::join(monomial, "*")).c_str())).first;
      if (monomial.size() > 1) {
        for (const logic::Var v : monomial) unknown({v});
      }
    }
    return known->second;
  }

  z3::expr atom(const Formula& formula) {
    z3::expr_vector terms(context);
    for (const auto& [monomial, coefficient] : formula.poly().terms()) {
      if (!monomial.empty())
        terms.push_back(coefficient == 1 ? unknown(monomial) : numeral(coefficient) * unknown(monomial));
    }
    const z3::expr left = terms.size() == 1 ? terms[0] : z3::sum(terms);
    const z3::expr right = numeral(-formula.poly().coefficient({}));
    return formula.kind() == Formula::Kind::zero ? left == right : left >= right;
  }

  z3::expr translate(const Formula& formula) {
    if (const auto known = translated.find(formula.identity()); known != translated.end()) return known->second.second;
    z3::expr_vector parts(context);
    for (const Formula& part : formula.parts()) parts.push_back(translate(part));
    const z3::expr made = formula.is_atom()                           ? atom(formula)
                          : formula.kind() == Formula::Kind::negation ? !parts[0]
                          : formula.kind() == Formula::Kind::iff      ? parts[0] == parts[1]
                          : formula.kind() == Formula::Kind::all      ? z3::mk_and(parts)
                                                                      : z3::mk_or(parts);
    return translated.emplace(formula.identity(), std::pair(formula, made)).first->second.second;
  }

  void read_model() {
    const z3::model found = solver.get_model();
    std::map<Monomial, Number> values;
    for (const auto& [monomial, constant] : unknowns) {
      values.emplace(monomial, Number::parse(Z3_get_numeral_string(context, found.eval(constant, true))));
    }
    model.emplace(std::move(values));
  }

  Allowance allowance;
  z3::context context;
  z3::solver solver;
  std::map<Monomial, z3::expr> unknowns;
  std::unordered_map<const void*, std::pair<Formula, z3::expr>> translated;  // The formula keeps its address alive.
  std::optional<logic::Model> model;
  std::atomic<bool> broken =
      false;  // A call failed or was interrupted, so the solver may lack a fact or keep an extra one.
  std::atomic<Clock::time_point> check_deadline = Clock::time_point::max();
  std::jthread watchdog{[this](const std::stop_token& finished) { watch(finished); }};
};

Session::Session(Allowance allowance, Arithmetic arithmetic)
    : state_(std::make_unique<State>(std::move(allowance), arithmetic)) {}

Session::~Session() = default;

void Session::add(const Formula& formula) {
  try {
    if (!state_->broken) state_->solver.add(state_->translate(formula));
  } catch (const z3::exception&) {
    state_->broken = true;
  }
}

Answer Session::check(const Effort& effort, const Formula& extra) {
  if (state_->broken || state_->allowance.spent()) return Answer::unknown;
  try {
    z3::solver& solver = state_->solver;
    solver.set("rlimit", effort.units);
    if (!extra.is(true)) {
      solver.push();
      solver.add(state_->translate(extra));
    }
    state_->check_deadline = Clock::now() + effort.time;
    const z3::check_result result = solver.check();
    state_->check_deadline = Clock::time_point::max();
    if (result == z3::sat) state_->read_model();
    if (!extra.is(true)) solver.pop();
    // An answer that an interrupt may have touched is not trusted.
    if (result == z3::unknown || state_->broken) return Answer::unknown;
    return result == z3::sat ? Answer::sat : Answer::unsat;
  } catch (const z3::exception&) {
    state_->broken = true;
    return Answer::unknown;
  }
}

const logic::Model& Session::model() const { return *state_->model; }

std::string z3_version() {
  unsigned major = 0;
  unsigned minor = 0;
  unsigned build = 0;
  unsigned revision = 0;
  Z3_get_version(&major, &minor, &build, &revision);
  return fmt::format("{}.{}.{}", major, minor, build);
}

}  // namespace nimprove::smt
