#include "verify/export/lean/induction/claims.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace nimprove::lean {

Naming naming_in_certificates(ProofContext& context) {
  Naming naming;
  for (std::size_t i = 0; i < context.theory.parameters.size(); ++i) naming.parameters.push_back(fmt::format("p{}", i));
  naming.variable = [](const std::string& wanted) {
    return "b" + std::string(static_cast<std::size_t>(std::ranges::count(wanted, '\'')), '\'');
  };
  naming.game = [&context](const logic::Game&, const std::string& binders, const std::string&,
                           const std::string& rules) {
    return context
        .share(fmt::format("def {}{} : Ruleset where\n{}", own_name, binders, rules), "game", context.named_in(rules))
        .name;
  };
  return naming;
}

namespace {

/// " x0 s0 x1 s1": variables, each with the proof that it is natural.
std::string with_signs(std::string_view stem, std::size_t count) {
  std::string names;
  for (std::size_t i = 0; i < count; ++i) names += fmt::format(" {0}{1} {0}{1}s", stem, i);
  return names;
}

/// That every option of the game is one position.
std::string has_no_sums(const logic::Game& game) {
  std::string all = game.rules.empty() ? "trivial" : "";
  for (auto rule = game.rules.rbegin(); rule != game.rules.rend(); ++rule) {
    const std::string own = fmt::format("(fun{} _ => rfl)", with_signs("k", rule->variables.size()));
    all = all.empty() ? own : fmt::format("(And.intro {} {})", own, all);
  }
  return fmt::format("(fun{} _ => {})", with_signs("x", game.position.size()), all);
}

}  // namespace

std::string proof_of_ending(Printer& printer, const logic::Game& game, const logic::Order& order,
                            const std::string& descent) {
  return order.empty() ? fmt::format("(Induction.ends_by_sum ({}) {})", printer.game(game), descent)
                       : fmt::format("(Induction.ends_by_order ({}) [{}] {})", printer.game(game),
                                     fmt::join(order, ", "), descent);
}

std::string proof_of_play(Printer& printer, const logic::Game& game, const std::string& ends) {
  return game.is_misere
             ? fmt::format("(Induction.misere_play ({}) {} rfl {})", printer.game(game), ends, has_no_sums(game))
             : fmt::format("(Induction.normal_play ({}) {} rfl)", printer.game(game), ends);
}

ClaimWriter::ClaimWriter(ProofContext& context, const logic::Proof& proof,
                         std::function<const Lemma&(std::size_t)> earlier)
    : context_(context),
      proof_(proof),
      earlier_(std::move(earlier)),
      printer_(*proof.lowering, naming_in_certificates(context)) {
  for (const auto& parameter : proof.lowering->parameters) {
    const logic::Term* constant = std::get_if<logic::Term>(&parameter);
    if (constant == nullptr) continue;
    parameters_.push_back(*constant);
    assumptions_.push_back(
        {exactly(logic::Kind::at_most, {proof.lowering->pool.number(0), *constant}), sign_of(printer_, *constant)});
  }
  // The prover has an order of its own.
  std::map<std::pair<bool, std::size_t>, Hypothesis> in_order;
  for (const logic::Given& each : proof.hypotheses) {
    const Hypothesis named{each.formula, given(each)};
    if (const auto* declaration = std::get_if<logic::origin::Declaration>(&each.origin)) {
      in_order[{false, declaration->parameter}] = named;
    } else if (const auto* assumption = std::get_if<logic::origin::Assumption>(&each.origin)) {
      in_order[{true, assumption->index}] = named;
    } else {
      premises_.push_back(named);
    }
  }
  for (const auto& [place, hypothesis] : in_order) assumptions_.push_back(hypothesis);
}

std::string ClaimWriter::binders(bool with_premises) {
  std::string text = printer_.binders();
  for (const auto* group : {&assumptions_, &premises_}) {
    for (const Hypothesis& each : *group) text += fmt::format(" ({} : {})", each.proof, printer_.text(each.formula));
    if (!with_premises) break;
  }
  return text;
}

std::string ClaimWriter::use(const Lemma& lemma, bool with_premises) const {
  std::string text = "(" + lemma.name + printer_.arguments();
  for (const auto* group : {&assumptions_, &premises_}) {
    for (const Hypothesis& each : *group) text += " " + each.proof;
    if (!with_premises) break;
  }
  return text + ")";
}

const Lemma& ClaimWriter::add(const std::string& binders, logic::Term formula, const std::string& tactics) {
  const std::string text = printer_.text(formula);
  return context_.add_closed(text, tactics, {}, context_.named_in(binders + text + tactics), Checker::arithmetic,
                             binders);
}

const Lemma& ClaimWriter::claim(std::size_t index) {
  if (claims_.contains(index)) return *claims_.at(index);
  const logic::Claim& own = proof_.claims.at(index);
  // To the prover `a / a` is 1, so the steps may lack the hypothesis that makes a divisor positive.
  std::vector<ProvedFact> plain;
  for (const logic::Given& each : proof_.hypotheses) {
    if (each.formula->is_plain) plain.push_back({each.formula, given(each)});
  }
  const std::string lines = tactics(own, std::move(plain));
  return *(claims_[index] = &add(binders(true), own.formula, lines));
}

/// That the game obeys the mex rule, as `Induction.Normal` or `Induction.Misere` has it.
const Lemma& ClaimWriter::play(const logic::origin::MexRule& rule) {
  const logic::Game& game = *rule.game;
  if (plays_.contains(&game)) return *plays_.at(&game);
  const std::string name = "(" + printer_.game(game) + ")";
  std::string descent = use(claim(rule.descent));
  if (!rule.order.empty())
    descent = fmt::format("(fun{0} h => Exists.intro _ ({1}{0} h))", with_signs("x", game.position.size()), descent);
  const std::string proof =
      "exact " + proof_of_play(printer_, game, proof_of_ending(printer_, game, rule.order, descent)) + "\n";
  const std::string all = binders(true);
  return *(plays_[&game] = &context_.add_closed((game.is_misere ? "Induction.Misere " : "Induction.Normal ") + name,
                                                proof, {}, context_.named_in(all + proof), Checker::arithmetic, all));
}

std::string ClaimWriter::axiom(const logic::origin::MexRule& rule) {
  const std::string obeys = use(play(rule));
  switch (rule.axiom.kind) {
    case logic::Axiom::Kind::reach: return obeys + ".reach";
    case logic::Axiom::Kind::ending: return obeys + ".ending";
    case logic::Axiom::Kind::option: break;
  }
  const std::string position = with_signs("x", rule.game->position.size());
  const std::string own = with_signs("k", rule.game->rules[rule.axiom.rule].variables.size());
  std::string proof = fmt::format("({}.option{} h)", obeys, position);
  for (std::size_t i = 0; i < rule.axiom.rule; ++i) proof = fmt::format("(And.right {})", proof);
  if (rule.axiom.rule + 1 < rule.game->rules.size()) proof = fmt::format("(And.left {})", proof);
  return fmt::format("fun{0}{1} h => {2}{1}", position, own, proof);
}

std::string ClaimWriter::given(const logic::Given& given) {
  namespace origin = logic::origin;
  return solver::match(
      given.origin, [](const origin::Assumption& own) { return fmt::format("assumed{}", own.index); },
      [](const origin::Declaration& own) { return fmt::format("declared{}", own.parameter); },
      [](const origin::Premise& own) { return fmt::format("premise{}", own.index); },
      [&](const origin::Lemma& own) {
        if (own.replaced) {
          throw Unexportable(
              fmt::format("it applies '{}' to a particular set", context_.theory.statements[own.position].name));
        }
        return use(earlier_(own.position), false);
      },
      [&](const origin::MexRule& own) { return axiom(own); },
      [&](const origin::Claim& own) { return use(claim(own.index)); },
      [](const origin::Denial&) { return std::string("denial"); });
}

std::string ClaimWriter::instance(const logic::step::Instance& instance) {
  const bool is_all = instance.quantifier->kind == logic::Kind::forall;
  std::string signs;
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < instance.values.size(); ++i) {
    signs += fmt::format(" s{}", i);
    arguments.push_back(printer_.text(instance.values[i], atom));
    arguments.push_back(fmt::format("s{}", i));
  }
  return is_all ? fmt::format("fun h{} => h {}", signs, fmt::join(arguments, " "))
                : fmt::format("fun h{} e => h ⟨{}, e⟩", signs, fmt::join(arguments, ", "));
}

std::string ClaimWriter::witness(const logic::step::Witness& witness, logic::Term fact, const std::string& name) {
  const logic::Term quantifier = witness.quantifier;
  const std::size_t count = witness.constants.size();
  std::string pattern;
  std::string some;
  std::string body = printer_.function(quantifier->bound, quantifier[0]);
  for (std::size_t i = 0; i < count; ++i) {
    const std::string constant = printer_.text(witness.constants[i]);
    pattern += fmt::format("{}, {}, ", constant, sign_of(printer_, witness.constants[i]));
    some += fmt::format("∃ {} ≥ (0 : Int), ", constant);
    body += fmt::format(" (nth 0 t {})", i);
  }
  const std::string lemma = witness.order ? fmt::format("first_witness {} [{}]", count, fmt::join(*witness.order, ", "))
                                          : fmt::format("some_witness {}", count);
  const std::string usual = quantifier->kind == logic::Kind::forall
                                ? fmt::format("(fun t => {}) fun h => h", body)
                                : fmt::format("(fun t => ¬ {0}) (Induction.not_some {1} fun t => {0}).2", body, count);
  return fmt::format("obtain ⟨{}{}⟩ : {}{} :=\n  Induction.{} (none := {}) {}\n", pattern, name, some,
                     printer_.text(fact), lemma, printer_.text(fact[0]), usual);
}

std::string ClaimWriter::tactics(const logic::Claim& claim, std::vector<ProvedFact> facts) {
  namespace step = logic::step;
  std::string lines = "refine Classical.byContradiction fun denial => ?_\n";
  for (const logic::Step& each : claim.steps) {
    const auto by = [&](std::string proof) { facts.push_back({each.fact, std::move(proof)}); };
    solver::match(
        each.rule, [&](const logic::Given& own) { by(given(own)); },
        [&](const step::Instance& own) { by(instance(own)); },
        [&](const step::Witness& own) {
          by(fmt::format("shown{}", facts.size()));
          lines += witness(own, each.fact, facts.back().proof);
        },
        [&](const step::Least& own) { by("Induction.least_rule " + printer_.function(own.term->bound, own.term[0])); },
        [&](const step::Congruence& own) { facts.push_back(congruence(printer_, own.first, own.second)); },
        [&](const logic::Law& own) { std::ranges::move(facts_of(printer_, own), std::back_inserter(facts)); });
  }
  return lines + contradiction(context_, printer_, parameters_, std::move(facts), &claim);
}

const Lemma& ClaimWriter::statement(logic::Term formula) {
  std::vector<ProvedFact> facts{{exactly(logic::Kind::negation, {formula}), "denial"}};
  for (std::size_t i = 0; i < proof_.claims.size(); ++i) {
    if (proof_.claims[i].role != logic::Claim::Role::part) continue;
    ProvedFact part{proof_.claims[i].formula, use(claim(i), false)};
    for (auto premise = premises_.rbegin(); premise != premises_.rend(); ++premise)
      part.formula = exactly(logic::Kind::implies, {premise->formula, part.formula});
    if (part.formula == formula) return claim(i);
    facts.push_back(std::move(part));
  }
  const std::string lines = contradiction(context_, printer_, parameters_, std::move(facts));
  return add(binders(false), formula, "refine Classical.byContradiction fun denial => ?_\n" + lines);
}

}  // namespace nimprove::lean
