#include "verify/engines/arithmetic/obligations.hpp"

#include <algorithm>

#include "verify/engines/arithmetic/goals.hpp"
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/induction.hpp"
#include "verify/engines/arithmetic/rules/nim_values.hpp"

namespace nimprove::arithmetic {
namespace {

using lang::Op;

/// The positions of the two parameters that a `gcd` or `lcm` comes down to, if it does.
std::optional<std::pair<std::size_t, std::size_t>> parameters_of_gcd(Context& c, const Expr& e) {
  std::optional<std::pair<std::size_t, std::size_t>> found;
  const Fraction value = term(c, e);
  const auto note = [&](Var v) {
    const auto* gcd = std::get_if<meaning::Gcd>(&c.problem.variables()[v].meaning);
    if (gcd == nullptr) return false;
    const auto first = static_cast<std::size_t>(std::ranges::find(c.parameters, gcd->a) - c.parameters.begin());
    const auto second = static_cast<std::size_t>(std::ranges::find(c.parameters, gcd->b) - c.parameters.begin());
    if (std::max(first, second) < c.parameters.size()) found = {first, second};
    return found.has_value();
  };
  return value.top.has_variable(note) || value.bottom.has_variable(note) ? found : std::nullopt;
}

/// Where the statement uses the gcd of two parameters as a number, writing them as its multiples makes divisions exact.
std::optional<std::pair<std::size_t, std::size_t>> factoring(const Expr& leaf, Setting& setting) {
  std::optional<std::pair<std::size_t, std::size_t>> found;
  lang::visit(leaf, [&](const Expr& e) {
    if (!found && (e.op == Op::gcd || e.op == Op::lcm) && e.closed() && !e.uses_game) {
      Context trial(setting);
      constrain(trial, setting.constraints.size());
      found = parameters_of_gcd(trial, e);
    }
    return e.uses_parameters;
  });
  return found;
}

class Planner {
 public:
  explicit Planner(Setting setting) : setting_(std::move(setting)), known_(setting_.known) {}

  std::vector<Obligation> plan(const Expr& statement) {
    setting_.known.clear();
    Context c(setting_);
    const Formula defined = constrain(c, setting_.constraints.size());
    if (!defined.is(true)) obligations_.push_back(conclude(c, "the assumptions are defined", defined));
    for (const Part& part : parts_of(statement)) {
      add(part);
      // If a part is false then so is the statement, so the parts after it may rest on it.
      if (part.is_description()) known_.push_back(part);
    }
    return std::move(obligations_);
  }

 private:
  void add(const Part& part) {
    setting_.known = part.is_self_contained() && !setting_.lemmas ? std::vector<Part>() : known_;
    setting_.factored.reset();
    setting_.factored = factoring(*part.leaf, setting_);
    Context c(setting_);
    constrain(c, setting_.constraints.size());
    for (std::vector<Step> taken; const Step& step : part.steps) {
      const Formula defined = take(c, step);
      taken.push_back(step);
      if (!defined.is(true) && checked_.insert(taken).second) {
        obligations_.push_back(conclude(c, step.expr->span.brief() + " is defined", defined));
      }
    }
    if (part.leaf->op != Op::classes) return obligations_.push_back(obligation_for(c, part, std::nullopt));
    // A nim-value is at most the number of moves, so with more classes than that, no other value occurs.
    const std::size_t classes = part.leaf->args.size() - 1;
    Context trial = c;
    const bool covered = classes > rules(trial, part.leaf->arg(0)).moves.size();
    for (std::size_t value = covered ? classes : classes + 1; value-- > 0;) {  // The hardest first.
      obligations_.push_back(obligation_for(c, part, value));
    }
  }

  Setting setting_;
  std::vector<Part> known_;
  std::set<std::vector<Step>> checked_;
  std::vector<Obligation> obligations_;
};

template <class Work>
auto within_limits(const Expr& e, const Work& work) {
  try {
    return work();
  } catch (const TooComplex& error) {
    throw OutsideFragment(e, error.what());
  } catch (const NumberTooLarge& error) {
    throw OutsideFragment(e, error.what());
  }
}

std::vector<Part> parts_if_few(const Expr& statement) {
  try {
    return parts_of(statement);
  } catch (const TooComplex&) {
    return {};
  }
}

}  // namespace

std::vector<Obligation> obligations_of(const Expr& statement, Setting setting) {
  return within_limits(statement, [&] { return Planner(std::move(setting)).plan(statement); });
}

Obligation no_instance(std::span<const Expr* const> premises, Setting setting) {
  for (const Expr* premise : premises)
    std::ranges::copy(lang::conjuncts(*premise), std::back_inserter(setting.constraints));
  const auto encode = [&] {
    Context c(setting);
    constrain(c, setting.constraints.size());
    return conclude(c, "no instance meets the assumptions", truth(false));
  };
  return setting.constraints.empty() ? encode() : within_limits(*setting.constraints.front(), encode);
}

std::vector<Part> descriptions_in(const Expr& statement) {
  std::vector<Part> parts = parts_if_few(statement);
  std::erase_if(parts, [](const Part& part) { return !part.is_description(); });
  return parts;
}

bool is_lemma(const Expr& statement) {
  return std::ranges::any_of(parts_if_few(statement), [](const Part& part) {
    return part.leaf->uses_game && part.is_pointwise() && !part.is_description();
  });
}

bool rests_on_itself(const Expr& statement) {
  const std::vector<Part> parts = parts_if_few(statement);
  const auto description = std::ranges::find_if(parts, &Part::is_description);
  return description != parts.end() &&
         !std::all_of(description + 1, parts.end(), std::mem_fn(&Part::is_self_contained));
}

bool wants_descriptions(const Expr& statement) {
  return !std::ranges::all_of(parts_if_few(statement), &Part::is_self_contained);
}

}  // namespace nimprove::arithmetic
