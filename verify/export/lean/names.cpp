#include "verify/export/lean/names.hpp"

#include <algorithm>

#include "verify/base/source.hpp"

namespace nimprove::lean {
namespace {

constexpr std::string_view keywords =
    " _ abbrev add_decl_doc assert_not_exists assert_not_imported at attribute axiom bif binder_predicate break"
    " builtin_cbv_simproc builtin_cbv_simproc_decl builtin_dsimproc builtin_dsimproc_decl builtin_grind_propagator"
    " builtin_initialize builtin_simproc builtin_simproc_decl by by_elab calc catch cbv_eval cbv_simproc"
    " cbv_simproc_decl class coinductive coinductive_fixpoint continue dbg_trace declare_bitwise_int_theorems"
    " declare_bitwise_uint_theorems declare_int_theorems declare_simp_like_tactic declare_syntax_cat"
    " declare_uint_theorems decreasing_by def deprecated_module deprecated_syntax deriving do docs_to_verso dsimproc"
    " dsimproc_decl elab elab_rules else end eval_prec eval_prio example exists export extends finally for forall from"
    " fun generalizing grind_annotated grind_pattern grind_propagator have hiding idbg if import in include"
    " include_str inductive inductive_fixpoint infix infixl infixr init_grind_norm init_quot initialize instance"
    " leading_parser let let_delayed let_expr let_fun let_tmp local macro macro_rules match match_expr matches"
    " max_prec meta mod_cast mut mutual namespace nat_lit no_index nofun nomatch noncomputable nonrec"
    " norm_cast_add_elim notation omit opaque open partial partial_fixpoint postfix prefix private protected public"
    " recommended_spelling register_error_explanation register_sym_dsimp register_sym_simp register_tactic_tag"
    " renaming repeat return run_cmd run_elab run_meta scoped seal section set_library_suggestions set_option show"
    " show_term show_term_elab simproc simproc_decl sorry structure suffices syntax tactic_alt tactic_extension"
    " tactic_name tactic_tag termination_by then theorem trailing_parser try unif_hint universe unless unlock_limits"
    " unsafe unseal until using variable where while with with_weak_namespace without_expected_type ";

/// What Lean declares or exports at the top under a name of one word, and what the vocabulary does.
constexpr std::string_view declared =
    " absurd allocprof and bind bne bool cast cold compare cond congr control decide default discard dite failure "
    "false flip"
    " forever funext get grundy guard hash hash64 hot id inline insert ite main max measure min modify mt none"
    " not observing optional or orM panic period preperiod propext pure read repr rfl set singleton some stM throw"
    " timeit trans trivial true word xor between concat count sumOver density outcomes ";

/// What Lean's other names at the top have before their first underscore.
constexpr std::string_view beginnings =
    " acc and apply beq bind bne cast comp cond decidable decide dif dite eq equivalence exists false flip forall"
    " funext ge gt hash have heq id if iff imp implies insert ite le left let lt map max min mod ne neq nonempty not"
    " of or pi proof propext pure right seq true type ";

bool is_among(std::string_view list, std::string_view name) {
  return list.find(" " + std::string(name) + " ") != std::string_view::npos;
}

}  // namespace

bool is_reserved(std::string_view name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  if (name.ends_with("''")) return false;
  const std::string_view stem = name.substr(0, name.find('_'));
  const bool in_camel_case = !is_capital(name[0]) && std::ranges::any_of(stem, is_capital) && stem.size() > 3;
  // Some of Lean's longer names have a twin with one prime.
  if (in_camel_case || (stem != name && is_among(beginnings, stem))) return true;
  if (name.ends_with('\'')) return name == "peirce'";
  const bool like_a_type = is_capital(name[0]) && name.size() > 1 && !is_digit(name[1]) && name[1] != '_';
  return like_a_type || is_among(keywords, name) || is_among(declared, name);
}

std::string spelling(std::string_view written, const std::string& ascii) {
  std::size_t end = 0;
  const char32_t first = next_character(written, end);
  return end == written.size() && first >= U'α' && first <= U'ω' && first != U'λ' ? std::string(written) : ascii;
}

std::string theorem_name(const std::string& name) {
  if ((name[0] >= '0' && name[0] <= '9') || name.find('.') != std::string::npos) return "Theorem.«" + name + "»";
  return !is_reserved(name)                          ? name
         : is_among(keywords, name) || name[0] < 'a' ? "Theorem.«" + name + "»"
                                                     : "Theorem." + name;
}

std::string hypothesis_name(std::size_t position) {
  std::string name = "h";
  for (const char digit : std::to_string(position + 1))
    name += std::string("\xE2\x82") + static_cast<char>(0x80 + digit - '0');
  return name;
}

std::string comment(std::string_view text) { return "-- " + printable(text); }

}  // namespace nimprove::lean
