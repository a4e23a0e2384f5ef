#include "verify/lang/tree.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_map>
#include <unordered_set>

namespace nimprove::lang {
namespace {

// Definitions can nest and multiply far beyond what is written. These keep every later walk within its stack and
// memory.
constexpr std::size_t max_expanded_depth = 2048;
constexpr std::size_t max_expanded_nodes = 1'500'000;

/// Writes one line for each distinct term, which names its operands by their lines.
class CanonicalForm {
 public:
  std::size_t line_of(const Expr& written) {
    const Expr& e = meaning(written);
    if (const auto known = lines_of_nodes_.find(e.id); known != lines_of_nodes_.end()) return known->second;
    const std::size_t index = e.op == Op::variable || binds(e.op)
                                  ? variables_.try_emplace(e.index, variables_.size()).first->second
                                  : e.index;
    const std::string ruleset = fmt::format(
        "{}:{}", e.ruleset.index(),
        solver::match(
            e.ruleset, [](const solver::Subtraction& rules) { return std::string(name_of(rules.convention).keyword); },
            [](const solver::ByRules& rules) { return std::string(name_of(rules.convention).keyword); },
            [](const solver::Seeded&) { return std::string(); }));
    std::string line = fmt::format("{} {} {} {} '{}'", static_cast<int>(e.op), index, ruleset, e.value.str(),
                                   e.op == Op::digits || e.op == Op::library_set ? e.text : "");
    // Which members of an interval a binary number selects does not depend on where the interval ends.
    const bool selects_from_interval = e.op == Op::selection && meaning(e.arg(0)).op == Op::interval;
    for (const Expr* arg : selects_from_interval ? std::vector{meaning(e.arg(0)).args[0], e.args[1]} : e.args)
      line += fmt::format(" {}", line_of(*arg));
    const auto [entry, fresh] = lines_.try_emplace(line, lines_.size());
    if (fresh) text += line + '\n';
    return lines_of_nodes_[e.id] = entry->second;
  }

  std::string text;

 private:
  std::unordered_map<std::uint32_t, std::size_t> lines_of_nodes_;
  std::unordered_map<std::uint32_t, std::size_t> variables_;
  std::unordered_map<std::string, std::size_t> lines_;
};

}  // namespace

std::string canonical_form(const std::vector<const Expr*>& expressions) {
  CanonicalForm form;
  std::string roots;
  for (const Expr* e : expressions) roots += fmt::format("{};", form.line_of(*e));
  return form.text + roots;
}

std::string_view described(Type type) {
  switch (type) {
    case Type::number: return "a number";
    case Type::formula: return "a formula";
    case Type::set: return "a set";
    case Type::word: return "a finite word";
    case Type::infinite_word: return "an infinite word";
    case Type::game: return "a game";
    case Type::tuple: return "a tuple";
    case Type::tuples: return "a set of tuples";
  }
  return {};
}

bool binds(Op op) {
  return op == Op::sum || op == Op::forall || op == Op::exists || op == Op::image || op == Op::where ||
         op == Op::concat_over || op == Op::for_each;
}

void visit(const Expr& e, const std::function<bool(const Expr&)>& visitor) {
  std::unordered_set<std::uint32_t> seen;
  for (std::vector<const Expr*> pending{&e}; !pending.empty();) {
    const Expr& next = *pending.back();
    pending.pop_back();
    if (seen.insert(next.id).second && visitor(next))
      pending.insert(pending.end(), next.args.rbegin(), next.args.rend());
  }
}

bool has_part(const Expr& e, const std::function<bool(const Expr&)>& test,
              const std::function<bool(const Expr&)>& may_hold) {
  bool found = false;
  visit(e, [&](const Expr& part) {
    found = found || test(part);
    return !found && (!may_hold || may_hold(part));
  });
  return found;
}

bool mentions_parameter(const Expr& e, std::size_t position) {
  return has_part(
      e, [&](const Expr& part) { return part.op == Op::parameter && part.index == position; }, &Expr::uses_parameters);
}

std::vector<const Expr*> conjuncts(const Expr& e) {
  std::vector<const Expr*> found;
  visit(e, [&](const Expr& part) {
    const bool splits = part.op == Op::named || part.op == Op::conjunction;
    if (!splits) found.push_back(&part);
    return splits;
  });
  return found;
}

std::vector<const Expr*> premises(const Expr& e) {
  std::vector<const Expr*> found;
  for (const Expr* rest = &meaning(e); rest->op == Op::implies; rest = &meaning(rest->arg(1)))
    found.push_back(rest->args[0]);
  return found;
}

const Expr& conclusion(const Expr& e) {
  return meaning(e).op == Op::implies ? conclusion(meaning(e).arg(1)) : meaning(e);
}

void Tree::require_room(std::size_t nodes, const Span& span) {
  if (nodes > max_expanded_nodes)
    throw InputError(span, "with definitions expanded, there are more terms than the limit of 1,500,000");
}

Tree Tree::sequel() const {
  Tree next;
  next.earlier_nodes_ = size();
  next.variables_ = variables_;
  return next;
}

const Expr& Tree::add(Expr node) {
  node.id = static_cast<std::uint32_t>(size());
  node.uses_parameters = node.op == Op::parameter;
  node.uses_game = node.type == Type::game;
  node.depth = node.cost = 1;
  node.free.assign(node.op == Op::variable ? 1 : 0, node.index);
  if (node.op == Op::tuple || node.op == Op::game) node.arity = node.op == Op::game ? 1 : node.args.size();
  for (const Expr* arg : node.args) {
    if (node.type == Type::game || is_of_tuples(node.type)) node.arity = std::max(node.arity, arg->arity);
    node.free.insert(node.free.end(), arg->free.begin(), arg->free.end());
    node.uses_parameters |= arg->uses_parameters;
    node.uses_game |= arg->uses_game;
    node.depth = std::max(node.depth, arg->depth + 1);
    node.cost += arg->cost;
  }
  std::sort(node.free.begin(), node.free.end());
  node.free.erase(std::unique(node.free.begin(), node.free.end()), node.free.end());
  if (binds(node.op)) std::erase(node.free, node.index);
  if (node.op == Op::named && node.closed() && node.type == Type::number) node.cost = 1;
  if (node.depth > max_expanded_depth) {
    throw InputError(node.span, "with its definitions expanded, this is nested deeper than the limit of 2048");
  }
  require_room(std::max(node.cost, nodes_.size() + 1), node.span);
  return nodes_.emplace_back(std::move(node));
}

const Expr& Tree::add(Op op, Type type, const Span& span, std::vector<const Expr*> args) {
  return add({op, type, span, std::move(args)});
}

const Expr& Tree::with_args(const Expr& e, std::vector<const Expr*> args) {
  if (args == e.args) return e;
  Expr node = e;
  node.args = std::move(args);
  return add(std::move(node));
}

}  // namespace nimprove::lang
