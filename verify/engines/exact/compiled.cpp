// Each node becomes a closure that knows its operands, so nothing is dispatched or allocated while a sweep runs. There
// are no exceptions either: code that cannot go on raises a flag and returns rubbish, which the flag then discards.
#include "verify/engines/exact/compiled.hpp"

#include <deque>
#include <numeric>
#include <unordered_map>

#include "solver/planes/lanes.hpp"
#include "solver/solve.hpp"

namespace nimprove::exact {

using lang::Expr;
using lang::Op;

class Compiled::Machine {
 public:
  using Int = std::int64_t;

  Machine(const lang::Tree& tree, std::span<const Expr* const> expressions, Limits limits)
      : variables_(tree.variable_count()), limits_(std::move(limits)) {
    // A longer search is the evaluator's, so that one which fails is not made twice.
    limits_.max_heap = std::min<solver::Heap>(limits_.max_heap, 1 << 24);
    for (const Expr* e : expressions) {
      try {
        const bool suits = e->depth <= deepest && (e->type == lang::Type::number || e->type == lang::Type::formula);
        roots_.push_back(suits ? std::optional(code(*e)) : std::nullopt);
      } catch (const Unsupported&) {
        roots_.emplace_back();
      }
    }
  }

  void start(const lang::Instance& instance) {
    fits_ = true;
    for (std::size_t i = 0; i < instance.size(); ++i) {
      fits_ &= instance[i].is_small();
      parameters_[i] = instance[i].small();
    }
    ++era_;
    refuel();
  }

  bool compute(std::size_t expression, Int& result) {
    if (!roots_[expression] || !fits_) return false;
    result = (*roots_[expression])();
    if (!failed_) return true;
    failed_ = false;
    ++era_;  // What was remembered may be rubbish.
    return false;
  }
  std::optional<Int> value(std::size_t expression) {
    Int result = 0;
    return compute(expression, result) ? std::optional(result) : std::nullopt;
  }

  std::span<Int> variables() { return variables_; }
  void refuel() { fuel_ = most_members_visited; }

  std::optional<bool> all_hold(std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      const std::optional<Int> holds = value(i);
      if (holds != 1) return holds ? std::optional(false) : std::nullopt;
    }
    return true;
  }

 private:
  static constexpr std::size_t deepest = 200;
  static constexpr Int most_members_visited = 1 << 14;

  struct Unsupported : std::exception {};
  /// Natural numbers in increasing order. The array is not cleared, which would cost more than most sets do.
  struct Few {
    std::array<Int, 64> members;
    std::size_t size = 0;
    [[nodiscard]] const Int* begin() const { return members.data(); }
    [[nodiscard]] const Int* end() const { return members.data() + size; }
    [[nodiscard]] bool has(Int x) const { return std::binary_search(begin(), end(), x); }
  };
  struct Node;
  /// Gives a number. Most operands are leaves, and those are read from where they stand, without a call.
  struct Code {
    const Int* leaf = nullptr;
    const Node* node = nullptr;
    [[gnu::always_inline]] Int operator()() const {
      if (leaf != nullptr) return *leaf;
      return node->kind == Node::Kind::call ? node->function() : node->run();
    }
  };
  /// A call through a pointer costs more than the simplest operations do, so those go without one.
  struct Node {
    enum class Kind { call, sum, order, remembered };
    Kind kind = Kind::call;
    Machine* machine = nullptr;
    std::function<Int()> function = {};
    Code left = {};  // What is remembered.
    Code right = {};
    std::array<Int, 3> by_order = {};  // The truth if the left side is less, equal and greater.
    mutable std::uint64_t era = 0;
    mutable Int value = 0;

    /// For any kind but a call.
    [[gnu::always_inline]] Int run() const {
      if (kind == Kind::remembered && era == machine->era_) return value;
      return kind != Kind::remembered && left.leaf != nullptr && right.leaf != nullptr ? of(*left.leaf, *right.leaf)
                                                                                       : run_operands();
    }
    [[gnu::noinline]] Int run_operands() const {
      const Int a = left();
      if (kind != Kind::remembered) return of(a, right());
      era = machine->era_;
      return value = a;
    }
    [[gnu::always_inline]] Int of(Int a, Int b) const {
      return kind == Kind::sum ? machine->plus(a, b) : by_order[(a >= b ? 1U : 0U) + (a > b ? 1U : 0U)];
    }
  };
  using SetCode = const std::function<void(Few&)>*;  // Adds the set's members.

  Code keep_node(Node node) { return {nullptr, &nodes_.emplace_back(std::move(node))}; }
  Code keep(std::function<Int()> function) { return keep_node({.function = std::move(function)}); }
  Code constant(Int value) { return {&constants_.emplace_back(value)}; }
  /// It is computed once for each instance.
  Code remembered(Code body) { return keep_node({.kind = Node::Kind::remembered, .machine = this, .left = body}); }
  Code comparison(const Expr& e, std::array<Int, 3> by_order) {
    return keep_node(
        {.kind = Node::Kind::order, .left = code(e.arg(0)), .right = code(e.arg(1)), .by_order = by_order});
  }
  SetCode keep_set(std::function<void(Few&)> function) { return &set_codes_.emplace_back(std::move(function)); }

  Int fail() {
    failed_ = true;
    return 1;
  }

  /// A negative member is dropped from a set, but is an error among moves. That is left to the evaluator.
  [[gnu::always_inline]] void insert(Few& set, Int x) {
    const std::size_t size = set.size;
    if (--fuel_ < 0 || size == set.members.size() || x <= (size == 0 ? -1 : set.members[size - 1]))
      return insert_elsewhere(set, x);
    set.members[size] = x;
    set.size = size + 1;
  }

  [[gnu::noinline]] void insert_elsewhere(Few& set, Int x) {
    if (fuel_ < 0 || x < 0 || set.size == set.members.size()) {
      fail();
    } else if (!set.has(x)) {
      std::size_t place = set.size++;
      for (; place > 0 && set.members[place - 1] > x; --place) set.members[place] = set.members[place - 1];
      set.members[place] = x;
    }
  }

  Int plus(Int a, Int b) { return __builtin_add_overflow(a, b, &a) ? fail() : a; }
  Int times(Int a, Int b) { return __builtin_mul_overflow(a, b, &a) ? fail() : a; }
  Int floored(Int a, Int b) { return b <= 0 ? fail() : a / b - (a % b < 0 ? 1 : 0); }
  Int raised(Int base, Int exponent) {
    if (exponent < 0 || exponent > 63) return fail();
    Int result = 1;
    while (exponent-- > 0) result = times(result, base);
    return result;
  }
  Int combined(Op op, Int a, Int b) {
    if (op == Op::min || op == Op::max) return op == Op::min ? std::min(a, b) : std::max(a, b);
    if (a < 0 || b < 0) return fail();
    if (op == Op::bit_xor) return a ^ b;
    return op == Op::gcd ? common_divisor(a, b) : a == 0 ? 0 : times(a / common_divisor(a, b), b);
  }
  /// Stein's algorithm, with no branch to foresee in its loop. That halves the time of `std::gcd`.
  static Int common_divisor(Int a, Int b) {
    if (a == 0 || b == 0) return a | b;
    const auto twos = [](Int n) { return std::countr_zero(static_cast<std::uint64_t>(n)); };
    const int shared = twos(a | b);
    b >>= twos(b);
    for (int shift = twos(a); (a >>= shift) != b;) {
      const Int gap = b - a;
      shift = twos(gap);
      b = std::min(a, b);
      a = std::abs(gap);
    }
    return b << shared;
  }

  Code code(const Expr& e) {
    if (const auto known = compiled_.find(e.id); known != compiled_.end()) return known->second;
    const Code made = e.op == Op::named ? definition(e) : e.type == lang::Type::number ? number(e) : formula(e);
    return compiled_[e.id] = made;
  }

  Code definition(const Expr& e) {
    const Code body = code(e.arg(0));
    return e.closed() ? remembered(body) : body;
  }

  template <class Function>
  Code unary(const Expr& e, Function function) {
    return keep([a = code(e.arg(0)), function] { return function(a()); });
  }

  /// Of two or more operands, from the left.
  template <class Function>
  Code folded(const Expr& e, Function function) {
    if (e.args.size() == 2)
      return keep([a = code(e.arg(0)), b = code(e.arg(1)), function] { return Int{function(a(), b())}; });
    return keep([operands = operands(e), function] {
      Int total = operands[0]();
      for (std::size_t i = 1; i < operands.size(); ++i) total = function(total, operands[i]());
      return total;
    });
  }

  std::vector<Code> operands(const Expr& e) {
    std::vector<Code> all;
    for (const Expr* arg : e.args) all.push_back(code(*arg));
    return all;
  }

  Code condition(const Expr& e) {
    return keep([parts = operands(e)] { return parts[parts[0]() != 0 ? 1 : 2](); });
  }

  /// `function` gets the members of the first operand.
  template <class Function>
  Code of_set(const Expr& e, Function function) {
    return keep([members = set(e.arg(0)), function] {
      Few few;
      (*members)(few);
      return Int{function(few)};
    });
  }

  /// The body of a binder at one value. The variable may be in use further out, if a definition is used inside itself.
  auto body(const Expr& binder) {
    return [this, &variable = variables_[binder.index], inner = code(binder.arg(1))](Int value) {
      if (failed_) return Int{1};
      const Int outer = std::exchange(variable, value);
      const Int result = inner();
      variable = outer;
      return result;
    };
  }

  Code number(const Expr& e) {
    switch (e.op) {
      case Op::literal:
        if (!e.value.is_small()) throw Unsupported();
        return constant(e.value.small());
      case Op::parameter: return {&parameters_.at(e.index)};
      case Op::variable: return {&variables_[e.index]};
      case Op::condition: return condition(e);
      case Op::negate: return unary(e, [this](Int a) { return times(a, -1); });
      case Op::abs: return unary(e, [this](Int a) { return times(a, a < 0 ? -1 : 1); });
      case Op::nonnegative: return unary(e, [this](Int a) { return a >= 0 ? a : fail(); });
      case Op::add:
        if (e.args.size() == 2)
          return keep_node({.kind = Node::Kind::sum, .machine = this, .left = code(e.arg(0)), .right = code(e.arg(1))});
        return folded(e, [this](Int a, Int b) { return plus(a, b); });
      case Op::multiply: return folded(e, [this](Int a, Int b) { return times(a, b); });
      case Op::power: return folded(e, [this](Int a, Int b) { return raised(a, b); });
      case Op::divide: return folded(e, [this](Int a, Int b) { return b > 0 && a % b == 0 ? a / b : fail(); });
      case Op::mod: return folded(e, [this](Int a, Int b) { return b <= 0 ? fail() : a % b + (a % b < 0 ? b : 0); });
      case Op::floor:
      case Op::ceil:
        if (e.arg(0).op != Op::divide) return code(e.arg(0));
        if (e.op == Op::floor) return folded(e.arg(0), [this](Int a, Int b) { return floored(a, b); });
        return folded(e.arg(0), [this](Int a, Int b) { return times(floored(times(a, -1), b), -1); });
      case Op::bit_xor:
      case Op::min:
      case Op::max:
      case Op::gcd:
      case Op::lcm: return extreme_or_divisor(e);
      case Op::sum:
        return of_set(e, [this, term = body(e)](const Few& few) {
          return std::accumulate(few.begin(), few.end(), Int{0}, [&](Int sum, Int x) { return plus(sum, term(x)); });
        });
      case Op::count:
        return of_set(e, [from = code(e.arg(1)), to = code(e.arg(2))](const Few& few) {
          return std::ranges::count_if(few, [low = from(), high = to()](Int x) { return low <= x && x < high; });
        });
      case Op::period:
      case Op::preperiod:
      case Op::outcome_period:
      case Op::outcome_preperiod: return period(e);
      default: throw Unsupported();
    }
  }

  Code extreme_or_divisor(const Expr& e) {
    const auto combine = [this, op = e.op](Int a, Int b) { return combined(op, a, b); };
    if (e.arg(0).type == lang::Type::number)
      return e.args.size() > 1 ? folded(e, combine) : unary(e, [combine](Int a) { return combine(a, a); });
    return of_set(e, [this, combine, op = e.op](const Few& few) {
      if (few.size == 0) return op == Op::gcd ? 0 : op == Op::lcm ? 1 : fail();
      return std::accumulate(few.begin() + 1, few.end(), *few.begin(), combine);
    });
  }

  /// Other kinds of game are left to the evaluator.
  static solver::Convention convention_of(const Expr& game) {
    if (game.op != Op::game) throw Unsupported();
    return solver::match(
        game.ruleset, [](const solver::Subtraction& rules) { return rules.convention; },
        [](const auto&) -> solver::Convention { throw Unsupported(); });
  }

  Code period(const Expr& e) {
    const Expr& game = lang::meaning(e.arg(0));
    const solver::Convention convention = convention_of(game);
    const auto value_kind =
        e.op == Op::period || e.op == Op::preperiod ? solver::ValueKind::nim : solver::ValueKind::outcome;
    const bool wants_period = e.op == Op::period || e.op == Op::outcome_period;
    Solved& known = solved_[game.id][static_cast<std::size_t>(value_kind)];
    known.wants_preperiod |= !wants_period;
    const Code solved = keep([this, &game, convention, value_kind, moves = set(game.arg(0)), &known, wants_period] {
      if (known.era != era_ || !game.closed()) {
        Few few;
        (*moves)(few);
        if (failed_ || few.size == 0 || *few.begin() == 0 || *(few.end() - 1) > 1 << 24) return fail();
        try {
          known.periodicity = periodicity_of(few, convention, value_kind, known.wants_preperiod);
          known.era = era_;
        } catch (const solver::LimitReached&) {
          return fail();
        }
      }
      return static_cast<Int>(wants_period ? known.periodicity.period : known.periodicity.preperiod);
    });
    return game.closed() ? remembered(solved) : solved;
  }

  [[gnu::always_inline]] solver::Periodicity periodicity_of(const Few& few, solver::Convention convention,
                                                            solver::ValueKind value_kind, bool wants_preperiod) {
    // A signed integer may be read as an unsigned one.
    const std::span moves(reinterpret_cast<const solver::Heap*>(few.begin()), few.size);
    if (const auto small = solver::planes::FewMoves::of(moves)) {
      solver::Periodicity found;
      solver::planes::short_periods({&*small, 1}, {convention, value_kind, wants_preperiod}, limits_, {&found, 1});
      if (found.period != 0) return found;
    }
    return periodicity(solver::Game({moves.begin(), moves.end()}, convention), value_kind, limits_);
  }

  Code formula(const Expr& e) {
    switch (e.op) {
      case Op::truth:
      case Op::falsity: return constant(e.op == Op::truth ? 1 : 0);
      case Op::condition: return condition(e);
      case Op::negation: return unary(e, [](Int a) { return Int{a == 0}; });
      case Op::iff:
      case Op::equal: return comparison(e, {0, 1, 0});
      case Op::not_equal: return comparison(e, {1, 0, 1});
      case Op::less: return comparison(e, {1, 0, 0});
      case Op::less_equal: return comparison(e, {1, 1, 0});
      case Op::greater: return comparison(e, {0, 0, 1});
      case Op::greater_equal: return comparison(e, {0, 1, 1});
      case Op::divides:
        return folded(e, [this](Int d, Int n) { return d < 0 ? fail() : Int{d == 0 ? n == 0 : n % d == 0}; });
      case Op::implies: return keep([parts = operands(e)] { return parts[0]() == 0 ? 1 : parts[1](); });
      case Op::conjunction:
      case Op::disjunction:
        return keep([parts = operands(e), decisive = Int{e.op == Op::disjunction}] {
          return std::ranges::any_of(parts, [&](Code part) { return part() == decisive; }) ? decisive : 1 - decisive;
        });
      case Op::forall: return of_set(e, [test = body(e)](const Few& few) { return std::ranges::all_of(few, test); });
      case Op::exists: return of_set(e, [test = body(e)](const Few& few) { return std::ranges::any_of(few, test); });
      case Op::member: return membership(e);
      case Op::subset:
      case Op::set_equal:
        return of_set(e, [right = set(e.arg(1)), op = e.op](const Few& left) {
          Few few;
          (*right)(few);
          return std::ranges::includes(few, left) && (op == Op::subset || few.size == left.size);
        });
      default: throw Unsupported();
    }
  }

  Code membership(const Expr& e) {
    if (const Expr& among = lang::meaning(e.arg(1)); among.op == Op::interval) {
      return keep([value = code(e.arg(0)), ends = std::array{code(among.arg(0)), code(among.arg(1))}] {
        const std::array at{ends[0](), value(), ends[1]()};
        return Int{at[1] >= 0 && at[0] <= at[1] && at[1] <= at[2]};
      });
    }
    return keep([value = code(e.arg(0)), members = set(e.arg(1))] {
      Few few;
      (*members)(few);
      return Int{few.has(value())};
    });
  }

  SetCode set(const Expr& written) {
    const Expr& e = lang::meaning(written);
    if (const auto known = compiled_sets_.find(e.id); known != compiled_sets_.end()) return known->second;
    const SetCode members = new_set(e);
    if (written.op != Op::named || !e.closed()) return compiled_sets_[e.id] = members;
    return compiled_sets_[e.id] = keep_set([this, members, era = std::uint64_t{0}, known = Few{}](Few& result) mutable {
             if (std::exchange(era, era_) != era_) {
               known.size = 0;
               (*members)(known);
             }

             for (const Int x : known) insert(result, x);
           });
  }

  /// `function` gets the members of the first operand, and the set to add to.
  template <class Function>
  SetCode from_set(const Expr& e, Function function) {
    return keep_set([members = set(e.arg(0)), function](Few& result) {
      Few few;
      (*members)(few);
      function(few, result);
    });
  }

  SetCode new_set(const Expr& e) {
    switch (e.op) {
      case Op::condition:
        return keep_set([test = code(e.arg(0)), yes = set(e.arg(1)), no = set(e.arg(2))](Few& result) {
          (*(test() != 0 ? yes : no))(result);
        });
      case Op::interval:
        return keep_set([this, ends = operands(e)](Few& result) {
          const Int last = ends[1]();
          for (Int x = ends[0](); x <= last && !failed_; x = plus(x, 1)) insert(result, x);
        });
      case Op::listed:
      case Op::set_union: {
        std::vector<Code> numbers;
        std::vector<SetCode> sets;
        for (const Expr* arg : e.args)
          arg->type == lang::Type::number ? numbers.push_back(code(*arg)) : sets.push_back(set(*arg));
        return keep_set([this, numbers, sets](Few& result) {
          for (const Code number : numbers) insert(result, number());
          for (const SetCode part : sets) (*part)(result);
        });
      }
      case Op::image:
        return from_set(e, [this, term = body(e)](const Few& domain, Few& result) {
          for (const Int x : domain) insert(result, term(x));
        });
      case Op::where:
        return from_set(e, [this, test = body(e)](const Few& domain, Few& result) {
          for (const Int x : domain) {
            if (test(x) != 0) insert(result, x);
          }
        });
      case Op::shift:
        return from_set(e, [this, amount = code(e.arg(1))](const Few& base, Few& result) {
          for (const Int by = amount(); const Int x : base) insert(result, plus(x, by));
        });
      case Op::selection:
        return from_set(e, [this, mask = code(e.arg(1))](const Few& universe, Few& result) {
          for (Int bits = mask(); const Int x : universe) {
            if (std::exchange(bits, bits / 2) % 2 != 0) insert(result, x);
          }
        });
      case Op::intersection:
      case Op::difference:
        return from_set(e, [this, other = set(e.arg(1)), op = e.op](const Few& left, Few& result) {
          Few right;
          (*other)(right);
          for (const Int x : left) {
            if (right.has(x) == (op == Op::intersection)) insert(result, x);
          }
        });
      case Op::moves:
        convention_of(lang::meaning(e.arg(0)));
        return from_set(lang::meaning(e.arg(0)), [this](const Few& moves, Few& result) {
          if (moves.size == 0 || *moves.begin() == 0) fail();
          for (const Int move : moves) insert(result, move);
        });
      default: throw Unsupported();
    }
  }

  struct Solved {
    std::uint64_t era = 0;
    solver::Periodicity periodicity;
    bool wants_preperiod = false;
  };

  std::array<Int, lang::max_parameters> parameters_{};
  std::vector<Int> variables_;
  std::uint64_t era_ = 1;  // What is remembered counts only in the era that it was computed in.
  Int fuel_ = 0;
  bool fits_ = false;
  bool failed_ = false;
  Limits limits_;

  std::vector<std::optional<Code>> roots_;
  std::deque<Int> constants_;
  std::deque<Node> nodes_;
  std::deque<std::function<void(Few&)>> set_codes_;
  std::unordered_map<std::uint32_t, Code> compiled_;
  std::unordered_map<std::uint32_t, SetCode> compiled_sets_;
  std::unordered_map<std::uint32_t, std::array<Solved, 2>> solved_;
};

Compiled::Compiled(const lang::Tree& tree, std::span<const Expr* const> expressions, const Limits& limits)
    : machine_(std::make_unique<Machine>(tree, expressions, limits)) {}

Compiled::~Compiled() = default;

void Compiled::start(const lang::Instance& instance) { machine_->start(instance); }

std::span<std::int64_t> Compiled::variables() { return machine_->variables(); }

bool Compiled::compute_afresh(std::size_t expression, std::int64_t& value) {
  machine_->refuel();
  return machine_->compute(expression, value);
}

std::optional<bool> Compiled::all_hold(std::size_t first, std::size_t end) { return machine_->all_hold(first, end); }

std::optional<std::int64_t> Compiled::value(std::size_t expression) { return machine_->value(expression); }

}  // namespace nimprove::exact
