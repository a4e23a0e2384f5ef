#include "verify/engines/arithmetic/rules/descriptions.hpp"

#include <fmt/format.h>

#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/nim_values.hpp"

namespace nimprove::arithmetic {
namespace {

struct Described {
  std::size_t count = 0;
};

/// Returns whether the description is about the game and has an encoding.
bool apply_description(Context& c, const Part& description, const NimValue& occurrence) {
  try {
    const auto same = [&](const Expr* game) {
      return game->closed() && c.collect([&] { return rules(c, *game); }).value == occurrence.game;
    };
    if (std::ranges::none_of(description.games(), same)) return false;
    const Expr& leaf = *description.leaf;
    const auto known = c.collect([&] {
      Formula applies = c.problem.nonnegative(occurrence.heap);
      for (const Step& step : description.steps) {
        applies = applies & (step.kind == Step::Kind::assume ? formula(c, *step.expr) : !formula(c, *step.expr));
      }
      return implies(applies, instance(c, description.claim(), occurrence.heap));
    });
    // The statement is true, but its encoding says so only where that is defined, which may be in fewer places.
    c.grant(implies(known.defined, known.value),
            fmt::format("established: {}, at {}", leaf.span.brief(), c.problem.show(occurrence.heap)));
    c.problem.record({use::Description{&leaf, occurrence.heap}, {occurrence.value}});
    if (description.statement) c.outline.rests_on.insert(*description.statement);
    return true;
  } catch (const OutsideFragment&) {
    return false;
  }
}

}  // namespace

void apply_descriptions(Context& c) {
  // Applying one may ask about other games at the same heap, so the list can grow.
  for (std::size_t& done = c.state<Described>().count; done < nim_values(c).size();) {
    const NimValue occurrence = nim_values(c)[done++];
    const auto suffices = [&](const Part& known) {
      return known.is_complete() && known.steps.empty() && apply_description(c, known, occurrence);
    };
    if (std::ranges::any_of(c.setting->known, suffices)) continue;
    bool complete = false;
    for (const Part& known : c.setting->known)
      complete |= apply_description(c, known, occurrence) && known.is_complete();
    if (!complete && c.doubt.empty() && c.leaf != nullptr) {
      c.doubt = fmt::format(
          "'{}' needs the nim-values, and no earlier statement has established them; state them first, "
          "with classes(...), sequence = WORD or forall x: g(x) = FORMULA",
          c.leaf->span.brief());
    }
  }
}

}  // namespace nimprove::arithmetic
