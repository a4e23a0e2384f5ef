// Z3's own time limit can deadlock in 4.8.12, and its handler for Ctrl-C is global. So both are off, and a watchdog
// thread interrupts the context instead. It keeps doing so, since an interrupt between two checks is lost.
//
// The watchdog also enforces the limit on memory. Z3's own, `memory_max_size`, makes any allocation throw, even one in
// a destructor.
//
// This file uses Z3's C interface, because the C++ one crashes when there is no memory for a context.
#include "verify/engines/arithmetic/smt/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <z3.h>

#include <array>
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <unordered_map>
#include <utility>

namespace nimprove::smt {
namespace {

using arithmetic::Formula;
using arithmetic::Monomial;

/// A call of Z3 has failed, for want of memory or through an interrupt. The message is Z3's.
struct CallFailed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Z3 keeps one count of its memory for the whole process. So the sessions that are alive pool what each may have.
class MemoryShare {
 public:
  explicit MemoryShare(std::uint64_t bytes) : bytes_(std::min(bytes, std::uint64_t{1} << 48)) {
    const std::scoped_lock lock(pool_mutex);
    // The count drifts, since a thread that ends takes its latest changes with it.
    if (pool_bytes == 0) idle_count = Z3_get_estimated_alloc_size();
    pool_bytes += bytes_;
  }
  MemoryShare(const MemoryShare&) = delete;
  MemoryShare& operator=(const MemoryShare&) = delete;
  ~MemoryShare() {
    const std::scoped_lock lock(pool_mutex);
    pool_bytes -= bytes_;
  }

  [[nodiscard]] static bool is_overdrawn() {
    const std::scoped_lock lock(pool_mutex);
    return static_cast<std::int64_t>(Z3_get_estimated_alloc_size() - idle_count) >
           static_cast<std::int64_t>(pool_bytes);
  }

 private:
  static inline std::mutex pool_mutex;
  static inline std::uint64_t pool_bytes = 0;
  static inline std::uint64_t idle_count = 0;  // The count when no session was alive.

  std::uint64_t bytes_;
};

solver::LimitReached want_of_memory() {
  return solver::LimitReached{"Z3 needs more memory than it may have; see --memory", Cause::memory};
}

/// A context with one solver. It keeps every term alive for as long as it lives itself.
class Z3Context {
 public:
  /// Throws std::bad_alloc.
  Z3Context() {
    if (Z3_config config = Z3_mk_config()) {
      z3_ = Z3_mk_context_rc(config);
      Z3_del_config(config);
    }
    if (z3_ == nullptr) throw std::bad_alloc();
    Z3_set_error_handler(z3_, nullptr);
    solver_ = Z3_mk_simple_solver(z3_);
    if (solver_ == nullptr) {
      Z3_del_context(z3_);
      throw std::bad_alloc();
    }
    Z3_solver_inc_ref(z3_, solver_);
  }
  Z3Context(const Z3Context&) = delete;
  Z3Context& operator=(const Z3Context&) = delete;

  ~Z3Context() {
    if (model_ != nullptr) Z3_model_dec_ref(z3_, model_);
    Z3_solver_dec_ref(z3_, solver_);
    for (Z3_ast term : terms_) Z3_dec_ref(z3_, term);
    Z3_del_context(z3_);
  }

  /// Calls a function of Z3 on the context. Throws CallFailed.
  template <class Result, class... Formal, class... Given>
  Result call(Result (*function)(Z3_context, Formal...), Given... arguments) {
    if constexpr (std::is_void_v<Result>) {
      function(z3_, arguments...);
      require_success();
    } else {
      Result result = function(z3_, arguments...);
      require_success();
      if constexpr (std::is_same_v<Result, Z3_ast>) Z3_inc_ref(z3_, terms_.emplace_back(result));
      return result;
    }
  }

  /// For a function that takes any number of terms.
  Z3_ast join(Z3_ast (*function)(Z3_context, unsigned, const Z3_ast*), const std::vector<Z3_ast>& terms) {
    return call(function, static_cast<unsigned>(terms.size()), terms.data());
  }

  template <class Value>
  void set_option(void (*setter)(Z3_context, Z3_params, Z3_symbol, Value), const char* name, Value value) {
    Z3_params options = call(Z3_mk_params);
    Z3_params_inc_ref(z3_, options);
    const auto release = [this](Z3_params done) { Z3_params_dec_ref(z3_, done); };
    const std::unique_ptr<std::remove_pointer_t<Z3_params>, decltype(release)> owner(options, release);
    call(setter, options, call(Z3_mk_string_symbol, name), value);
    call(Z3_solver_set_params, solver_, options);
  }

  /// Valid until the next is fetched.
  Z3_model fetch_model() {
    if (model_ != nullptr) Z3_model_dec_ref(z3_, std::exchange(model_, nullptr));
    model_ = call(Z3_solver_get_model, solver_);
    Z3_model_inc_ref(z3_, model_);
    return model_;
  }

  std::set<Z3_ast> fetch_core() {
    Z3_ast_vector core = call(Z3_solver_get_unsat_core, solver_);
    Z3_ast_vector_inc_ref(z3_, core);
    std::set<Z3_ast> terms;
    for (unsigned i = 0; i < Z3_ast_vector_size(z3_, core); ++i) terms.insert(Z3_ast_vector_get(z3_, core, i));
    Z3_ast_vector_dec_ref(z3_, core);
    return terms;
  }

  /// In all checks so far, or 0 if Z3 cannot tell.
  [[nodiscard]] double units_spent() const {
    Z3_stats counts = Z3_solver_get_statistics(z3_, solver_);
    if (counts == nullptr) return 0;
    Z3_stats_inc_ref(z3_, counts);
    double units = 0;
    for (unsigned i = 0; i < Z3_stats_size(z3_, counts); ++i) {
      if (Z3_stats_get_key(z3_, counts, i) != std::string_view("rlimit count")) continue;
      units = Z3_stats_is_uint(z3_, counts, i) ? Z3_stats_get_uint_value(z3_, counts, i)
                                               : Z3_stats_get_double_value(z3_, counts, i);
    }
    Z3_stats_dec_ref(z3_, counts);
    return units;
  }

  [[nodiscard]] Z3_solver solver() const { return solver_; }
  /// May be called from any thread.
  void interrupt() const { Z3_interrupt(z3_); }

 private:
  void require_success() const {
    if (const Z3_error_code code = Z3_get_error_code(z3_); code != Z3_OK) throw CallFailed(Z3_get_error_msg(z3_, code));
  }

  Z3_context z3_ = nullptr;
  Z3_solver solver_ = nullptr;
  Z3_model model_ = nullptr;
  std::vector<Z3_ast> terms_;
};

}  // namespace

class Session::State {
 public:
  /// Z3 has two solvers for linear arithmetic. The older is several times faster here; the newer is better at cuts.
  State(Budget& budget, unsigned restarts) : budget_(budget), units_per_tick_(restarts % 2 == 0 ? 20 : 0.5) {
    constexpr Ticks to_start = 10'000;
    budget_.charge(to_start);
    attempt([&] {
      z3_.set_option(Z3_params_set_bool, "ctrl_c", false);
      z3_.set_option(Z3_params_set_uint, "random_seed", budget.limits().seed + restarts);
      z3_.set_option(Z3_params_set_uint, "arith.solver", restarts % 2 == 0 ? 2U : 6U);
    });
    if (MemoryShare::is_overdrawn()) throw want_of_memory();
  }

  void add(const Formula& formula) {
    attempt([&] { z3_.call(Z3_solver_assert, z3_.solver(), translate(formula)); });
  }

  /// With `optional` formulas, an answer of `unsat` leaves in `core` the places of those that it needs.
  Answer check(Ticks most, const Formula& extra, std::span<const Formula> optional = {}) {
    constexpr Ticks for_any_check = 2'000;  // For the model, and the lemmas that the caller makes of it.
    if (budget_.is_spent()) return Answer::cut_short;
    most = std::min(most, static_cast<Ticks>(budget_.left()));
    const auto units =
        static_cast<unsigned>(std::clamp<double>(static_cast<double>(most) * units_per_tick_, 1, INT32_MAX));
    const double before = z3_.units_spent();
    Z3_lbool result = Z3_L_UNDEF;
    attempt([&] {
      z3_.set_option(Z3_params_set_uint, "rlimit", units);
      if (!extra.is(true)) {
        z3_.call(Z3_solver_push, z3_.solver());
        z3_.call(Z3_solver_assert, z3_.solver(), translate(extra));
      }
      result = optional.empty() ? z3_.call(Z3_solver_check, z3_.solver()) : check_with(optional);
      if (result == Z3_L_TRUE) read_model();
      if (result == Z3_L_UNDEF) reason_ = z3_.call(Z3_solver_get_reason_unknown, z3_.solver());
      if (!extra.is(true)) z3_.call(Z3_solver_pop, z3_.solver(), 1U);
    });
    // Z3's count has 32 bits, and wraps around.
    const auto used = static_cast<std::uint32_t>(static_cast<std::int64_t>(z3_.units_spent() - before));
    budget_.charge(for_any_check + static_cast<std::uint64_t>(used / units_per_tick_));
    // An answer that an interrupt may have touched is not trusted.
    if (interrupted_ && is_overdrawn_) throw want_of_memory();
    if (interrupted_) return Answer::cut_short;
    if (result == Z3_L_UNDEF || failed_) {
      const Answer answer = answer_for(reason_);
      // Where the units run out, 4.8.12 may give the reason "unknown", or that of the step which it was at.
      return used >= units ? Answer::cut_short : answer;
    }
    return result == Z3_L_TRUE ? Answer::sat : Answer::unsat;
  }

  [[nodiscard]] const arithmetic::Model& model() const { return *model_; }
  [[nodiscard]] const std::string& reason() const { return reason_; }

  std::vector<std::size_t> core;

 private:
  Z3_lbool check_with(std::span<const Formula> optional) {
    std::vector<Z3_ast> switches;
    for (const Formula& formula : optional) {
      switches.push_back(z3_.call(Z3_mk_fresh_const, "on", z3_.call(Z3_mk_bool_sort)));
      z3_.call(Z3_solver_assert, z3_.solver(), z3_.call(Z3_mk_implies, switches.back(), translate(formula)));
    }
    const Z3_lbool result =
        z3_.call(Z3_solver_check_assumptions, z3_.solver(), static_cast<unsigned>(switches.size()), switches.data());
    if (result != Z3_L_FALSE) return result;
    const std::set<Z3_ast> needed = z3_.fetch_core();
    core.clear();
    for (std::size_t i = 0; i < switches.size(); ++i) {
      if (needed.contains(switches[i])) core.push_back(i);
    }
    return result;
  }

  template <class Work>
  void attempt(const Work& work) {
    try {
      if (!interrupted_ && !failed_) work();
    } catch (const CallFailed& failure) {
      failed_ = true;
      reason_ = failure.what();
    }
  }

  void watch(const std::stop_token& finished) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    while (!never_.wait_for(lock, finished, std::chrono::milliseconds(20), [&] { return finished.stop_requested(); })) {
      if (MemoryShare::is_overdrawn()) is_overdrawn_ = true;
      if (!is_overdrawn_ && !budget_.limits().is_late() && !budget_.limits().stop.stop_requested()) continue;
      interrupted_ = true;
      z3_.interrupt();
    }
  }

  Z3_ast numeral(const Number& value) { return z3_.call(Z3_mk_numeral, value.str().c_str(), z3_.call(Z3_mk_int_sort)); }

  Z3_ast unknown(const Monomial& monomial) {
    auto known = unknowns_.find(monomial);
    if (known == unknowns_.end()) {
      Z3_symbol name = z3_.call(Z3_mk_string_symbol, fmt::format("v{}", fmt::join(monomial, "*")).c_str());
      known = unknowns_.emplace(monomial, z3_.call(Z3_mk_const, name, z3_.call(Z3_mk_int_sort))).first;
      if (monomial.size() > 1) {
        for (const arithmetic::Var v : monomial) unknown({v});
      }
    }
    return known->second;
  }

  Z3_ast atom(const Formula& formula) {
    std::vector<Z3_ast> terms;
    for (const auto& [monomial, coefficient] : formula.poly().terms()) {
      if (monomial.empty()) continue;
      Z3_ast factor = unknown(monomial);
      terms.push_back(coefficient == 1 ? factor : z3_.join(Z3_mk_mul, {numeral(coefficient), factor}));
    }
    Z3_ast left = terms.size() == 1 ? terms[0] : z3_.join(Z3_mk_add, terms);
    return z3_.call(formula.kind() == Formula::Kind::zero ? Z3_mk_eq : Z3_mk_ge, left,
                    numeral(-formula.poly().coefficient({})));
  }

  Z3_ast translate(const Formula& formula) {
    if (const auto known = translated_.find(formula.identity()); known != translated_.end())
      return known->second.second;
    if (is_overdrawn_) throw want_of_memory();
    std::vector<Z3_ast> parts;
    for (const Formula& part : formula.parts()) parts.push_back(translate(part));
    using enum Formula::Kind;
    Z3_ast made = formula.is_atom()            ? atom(formula)
                  : formula.kind() == negation ? z3_.call(Z3_mk_not, parts[0])
                  : formula.kind() == iff      ? z3_.call(Z3_mk_eq, parts[0], parts[1])
                  : parts.empty()              ? z3_.call(formula.is(true) ? Z3_mk_true : Z3_mk_false)
                                               : z3_.join(formula.kind() == all ? Z3_mk_and : Z3_mk_or, parts);
    translated_.emplace(formula.identity(), std::pair(formula, made));
    return made;
  }

  void read_model() {
    Z3_model found = z3_.fetch_model();
    std::map<Monomial, Number> values;
    for (const auto& [monomial, constant] : unknowns_) {
      Z3_ast value = nullptr;
      if (!z3_.call(Z3_model_eval, found, constant, true, &value)) throw CallFailed("its model cannot be read");
      values.emplace(monomial, Number::parse(z3_.call(Z3_get_numeral_string, value)));
    }
    model_.emplace(std::move(values));
  }

  Budget& budget_;
  double units_per_tick_;  // The newer solver does far more in each of its units.
  MemoryShare share_{budget_.limits().memory};
  Z3Context z3_;
  std::map<Monomial, Z3_ast> unknowns_;
  std::unordered_map<const void*, std::pair<Formula, Z3_ast>> translated_;  // The formula keeps its address alive.
  std::optional<arithmetic::Model> model_;
  // After either of these, the solver may lack a fact or keep an extra one.
  std::atomic<bool> interrupted_ = false;
  bool failed_ = false;
  std::string reason_;
  std::atomic<bool> is_overdrawn_ = false;
  std::condition_variable_any never_;  // It allocates, which must not fail on the watchdog's thread.
  std::jthread watchdog_{[this](const std::stop_token& finished) { watch(finished); }};
};

Session::Session(Budget& budget, unsigned restarts) : state_(std::make_unique<State>(budget, restarts)) {}

Session::~Session() = default;

void Session::add(const Formula& formula) { state_->add(formula); }

Answer Session::check(Ticks most, const Formula& extra) { return state_->check(most, extra); }

std::optional<std::vector<std::size_t>> Session::contradictory_part(Ticks most, std::span<const Formula> formulas) {
  if (formulas.empty() || state_->check(most, {}, formulas) != Answer::unsat) return std::nullopt;
  return state_->core;
}

const arithmetic::Model& Session::model() const { return state_->model(); }

const std::string& Session::reason() const { return state_->reason(); }

/// Z3 has no code for these. Its words are "out of memory", "max. memory exceeded" and "memout"; and "canceled",
/// "timeout", "interrupted", "max. resource limit exceeded" and "(resource limits reached)".
Answer answer_for(std::string_view reason_unknown) {
  const auto says = [&](std::string_view word) { return reason_unknown.find(word) != std::string_view::npos; };
  if (says("memory") || says("memout")) throw want_of_memory();
  const bool was_stopped = says("cancel") || says("timeout") || says("interrupted") || says("resource limit");
  return was_stopped ? Answer::cut_short : Answer::gave_up;
}

std::string z3_version() {
  std::array<unsigned, 4> parts{};
  Z3_get_version(&parts.at(0), &parts.at(1), &parts.at(2), &parts.at(3));
  return fmt::format("{}.{}.{}", parts[0], parts[1], parts[2]);
}

}  // namespace nimprove::smt
