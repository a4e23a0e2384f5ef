# The layers, from the bottom up. docs/architecture.md says what each is for.

nimprove_layer(lang USES solver LIBRARIES Boost::headers
  SOURCES lang/ambiguity.cpp lang/argument.cpp lang/binders.cpp lang/builtins.cpp lang/checker.cpp lang/definitions.cpp
          lang/derived.cpp lang/game_syntax.cpp lang/games.cpp lang/lexer.cpp
          lang/number.cpp lang/operators.cpp lang/parser.cpp
          lang/roots.cpp lang/set_builder.cpp lang/source.cpp lang/spelling.cpp lang/suggest.cpp lang/syntax_help.cpp
          lang/theory.cpp lang/tree.cpp lang/typesetting.cpp lang/natural_sets.cpp lang/reading.cpp lang/syntax.cpp)

nimprove_layer(terms USES lang LIBRARIES nimprove::csv nlohmann_json::nlohmann_json
  SOURCES terms/cells.cpp terms/csv.cpp terms/json.cpp terms/layout.cpp terms/lines.cpp terms/list.cpp terms/moves.cpp
          terms/published.cpp terms/table.cpp)

nimprove_layer(exact USES lang
  SOURCES exact/analysis/enclosure.cpp exact/analysis/monotone.cpp exact/analysis/sampler.cpp
          exact/analysis/shape.cpp exact/analysis/stated_bound.cpp exact/analysis/zones.cpp exact/box_search.cpp
          exact/compiled.cpp exact/distant.cpp exact/failure.cpp exact/formulas.cpp exact/games.cpp exact/games/all_but.cpp
          exact/games/heap_dependent.cpp exact/games/move_runs.cpp exact/games/solved_game.cpp
          exact/games/splitting.cpp exact/games/subtraction_game.cpp exact/games/tabulated_game.cpp
          exact/image.cpp exact/library_sets.cpp
          exact/numbers.cpp exact/objects.cpp exact/scan.cpp exact/set.cpp
          exact/sumset.cpp exact/values.cpp exact/word.cpp)

nimprove_layer(queries USES exact terms
  SOURCES queries/comparison.cpp queries/heap_ranges.cpp queries/option_search.cpp queries/play.cpp
          queries/plot_data.cpp queries/written_number.cpp)

nimprove_layer(logic USES lang
  SOURCES logic/context.cpp logic/divisibility.cpp logic/formula.cpp logic/gcd.cpp logic/goals.cpp
          logic/guesses/linear_system.cpp logic/guesses/partial_sums.cpp logic/guesses/points.cpp
          logic/guesses/venn.cpp logic/lemmas.cpp logic/lowering/formulas.cpp logic/lowering/sets.cpp
          logic/lowering/terms.cpp logic/lowering/words.cpp logic/obligations.cpp logic/parts.cpp logic/polynomial.cpp
          logic/problem.cpp logic/rules/anchors.cpp logic/rules/counts.cpp logic/rules/descriptions.cpp
          logic/rules/induction.cpp logic/rules/least_periods.cpp logic/rules/nim_values.cpp
          logic/rules/quantifiers.cpp logic/rules/sums.cpp)

# Only this layer sees Z3's headers, so that another Z3 costs little compiling and brings no other headers with it.
nimprove_layer(smt SEPARATELY USES logic LIBRARIES nimprove::z3
  SOURCES smt/obligation_solver.cpp smt/session.cpp)

nimprove_layer(words USES lang
  SOURCES words/case.cpp words/conditions.cpp words/evaluation/fault.cpp words/evaluation/formulas.cpp
          words/evaluation/games.cpp words/evaluation/numbers.cpp words/evaluation/sets.cpp words/hints.cpp
          words/mex_rule.cpp words/notation.cpp words/periods.cpp words/polynomial.cpp words/quotient.cpp
          words/reader.cpp words/restriction.cpp words/walk.cpp words/word.cpp)

nimprove_layer(guess USES words
  SOURCES guess/editing.cpp guess/folding.cpp guess/symbolic_play.cpp guess/word_finder.cpp)

nimprove_layer(store USES exact LIBRARIES SQLiteCpp Boost::headers nlohmann_json::nlohmann_json
  SOURCES store/coverage.cpp store/database.cpp store/earlier_work.cpp store/merging.cpp store/ranges.cpp
          store/store.cpp store/stored_text.cpp)

nimprove_layer(sweep USES exact smt store
  SOURCES sweep/chunks.cpp sweep/cost.cpp sweep/instance_evaluator.cpp sweep/progress_estimate.cpp
          sweep/resumable_sweep.cpp sweep/space.cpp sweep/sweep.cpp sweep/table.cpp)

nimprove_layer(decide USES sweep guess queries
  SOURCES decide/cases/case_prover.cpp decide/cases/case_search.cpp decide/cases/hypotheses.cpp
          decide/advice.cpp decide/decision.cpp decide/explanation.cpp decide/failing_heap.cpp
          decide/least_counterexample.cpp decide/method.cpp
          decide/method_table.cpp decide/methods/arithmetic.cpp decide/methods/arithmetic_by_instance.cpp
          decide/methods/deep_induction.cpp
          decide/methods/enumeration.cpp decide/methods/small_cases.cpp decide/methods/words.cpp
          decide/obligation_search.cpp decide/replay.cpp decide/truth_map.cpp decide/verifier.cpp
          decide/witness.cpp)

# The fixed parts of an exported Lean file are compiled in.
function(read_lean variable)
  foreach(part ${ARGN})
    file(READ export/lean/prelude/${part}.lean text)
    string(APPEND all "\n${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS export/lean/prelude/${part}.lean)
  endforeach()
  set(${variable} "${all}" PARENT_SCOPE)
endfunction()
read_lean(lean_common vocabulary lemmas periods counts)
read_lean(lean_arithmetic checker rules/numbers rules/gcd rules/quantifiers rules/nim_values rules/anchors
          rules/least_periods rules/sums rules/counts)
read_lean(lean_words words/polynomials words/walks words/texts words/games words/terms words/sequences words/cases)
configure_file(export/lean/prelude.cpp.in lean_prelude.cpp @ONLY)

nimprove_layer(export USES decide
  SOURCES export/lean/arithmetic/certificate.cpp export/lean/arithmetic/circuit.cpp
          export/lean/arithmetic/clause_search.cpp export/lean/arithmetic/dictionary.cpp
          export/lean/arithmetic/grounder.cpp export/lean/arithmetic/notation.cpp export/lean/arithmetic/replay.cpp
          export/lean/arithmetic/rules/anchors.cpp export/lean/arithmetic/rules/counts.cpp
          export/lean/arithmetic/rules/gcd.cpp export/lean/arithmetic/rules/least_periods.cpp
          export/lean/arithmetic/rules/nim_values.cpp export/lean/arithmetic/rules/numbers.cpp
          export/lean/arithmetic/rules/quantifiers.cpp export/lean/arithmetic/rules/sums.cpp
          export/lean/arithmetic/side_conditions.cpp
          export/lean/arithmetic/simplex.cpp export/lean/arithmetic/statement_proof.cpp
          export/lean/cases/case_proof.cpp export/lean/cases/games.cpp export/lean/cases/hint.cpp
          export/lean/cases/sequences.cpp export/lean/cases/splits.cpp export/lean/cases/term_writer.cpp
          export/lean/cases/terms.cpp export/lean/cases/texts.cpp export/lean/cases/writer.cpp
          export/lean/formulas.cpp export/lean/lean_export.cpp export/lean/names.cpp export/lean/numbers.cpp
          export/lean/objects.cpp export/lean/proof_context.cpp export/lean/proof_file.cpp export/lean/term.cpp
          export/lean/translator.cpp export/lean/words.cpp export/smt2/smt2_export.cpp export/smt2/smtlib.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/lean_prelude.cpp)

nimprove_layer(discover USES decide
  SOURCES discover/blocks.cpp discover/classes.cpp discover/discovery.cpp discover/family.cpp discover/notation.cpp
          discover/regions.cpp discover/survey.cpp discover/theorem_file.cpp)

nimprove_layer(print USES discover
  SOURCES print/colours.cpp print/discovery_table.cpp print/latex_table.cpp print/markup.cpp print/progress_text.cpp
          print/result_text.cpp)

nimprove_layer(public USES export print
  SOURCES public/discover.cpp public/game.cpp public/theorems.cpp public/translation.cpp public/verify.cpp)

nimprove_library(verify "lang;terms;exact;queries;logic;smt;words;guess;store;sweep;decide;export;discover;print;public"
                 SQLiteCpp nimprove::csv nimprove::z3 PUBLIC nimprove::solver)

# The pictures are a library of their own, so that the other two can be built and linked without libpng.
if(NOT PNG_FOUND)
  return()
endif()

nimprove_layer(files USES lang LIBRARIES Boost::headers
  SOURCES files/checksum.cpp files/descriptors.cpp files/file_writer.cpp files/staged_file.cpp)

nimprove_layer(process USES files SOURCES process/child_process.cpp)

nimprove_layer(picture USES print process LIBRARIES PNG::PNG Boost::headers
  SOURCES picture/axis.cpp picture/game_plot.cpp picture/heat_map.cpp picture/labels.cpp picture/plane_picture.cpp
          picture/render.cpp picture/samples.cpp picture/scale.cpp picture/scatter_plot.cpp
          picture/sequence_picture.cpp picture/svg.cpp)

nimprove_layer(public_plot USES public picture SOURCES public_plot/plot.cpp)

nimprove_library(plot "files;process;picture;public_plot" PNG::PNG PUBLIC nimprove::verify)
