# The layers, from the bottom up. docs/architecture.md says what each is for.

nimprove_layer(base FOLDERS base USES solver LIBRARIES nimprove::gmpxx)
nimprove_layer(lang COLD FOLDERS lang lang/syntax lang/check USES base)
nimprove_layer(terms FOLDERS terms USES lang LIBRARIES nimprove::csv nlohmann_json::nlohmann_json)

nimprove_layer(exact HOT USES lang SPLIT_OFF rules
  FOLDERS engines/exact engines/exact/analysis engines/exact/games engines/exact/rules)
nimprove_layer(batch FOLDERS engines/exact/batch USES lang LIBRARIES hwy::hwy APART engines/exact/batch/columns.cpp)
nimprove_layer(arithmetic USES lang
  FOLDERS engines/arithmetic engines/arithmetic/guess engines/arithmetic/lowering engines/arithmetic/rules)
# Only this layer sees Z3's headers, so that another Z3 costs little compiling and brings no other headers with it.
nimprove_layer(smt FOLDERS engines/arithmetic/smt USES arithmetic LIBRARIES nimprove::z3
  APART engines/arithmetic/smt/obligation_solver.cpp engines/arithmetic/smt/session.cpp)
nimprove_layer(induction COLD FOLDERS engines/induction engines/induction/lowering USES smt)
nimprove_layer(search COLD FOLDERS engines/induction/search USES induction exact)
nimprove_layer(automata FOLDERS engines/automata USES induction)
nimprove_layer(learn FOLDERS engines/automata/learn USES automata exact)
nimprove_layer(words FOLDERS engines/words engines/words/evaluation USES lang)
nimprove_layer(guess FOLDERS engines/words/guess USES words)
nimprove_layer(brackets COLD FOLDERS engines/brackets USES words exact)

nimprove_layer(queries FOLDERS queries USES search learn terms)
nimprove_layer(store COLD FOLDERS sweep/store USES exact LIBRARIES SQLiteCpp nlohmann_json::nlohmann_json)
nimprove_layer(sweep FOLDERS sweep USES exact batch smt store)
nimprove_layer(decide COLD FOLDERS decide decide/cases decide/methods USES sweep guess brackets queries)
nimprove_layer(discover COLD FOLDERS discover USES decide)

nimprove_layer(text COLD FOLDERS show/text show/outline USES discover)

# The fixed parts of an exported Lean file are compiled in, each after those that it uses.
foreach(part vocabulary rules_vocabulary digits_vocabulary octal_vocabulary lemmas periods counts checker
    words/polynomials words/walks words/texts words/games words/terms words/sequences words/cases
    rules/numbers rules/gcd rules/quantifiers rules/nim_values rules/anchors rules/least_periods rules/sums rules/counts
    induction/sums induction/steps induction/laws octal/periodicity octal/tables
    automata/digits automata/linear automata/checks automata/graphs automata/recurrences)
  file(READ export/lean/prelude/${part}.lean text)
  string(APPEND lean_parts "R\"lean(\n${text})lean\",\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS export/lean/prelude/${part}.lean)
endforeach()
configure_file(export/lean/prelude.cpp.in lean_prelude.cpp @ONLY)

nimprove_layer(export COLD USES text SPLIT_OFF "arithmetic|induction|automata"
  FOLDERS export export/lean export/lean/arithmetic export/lean/arithmetic/rules export/lean/cases export/lean/induction
          export/lean/automata export/latex export/smt2)
target_sources(nimprove_layer_export PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/lean_prelude.cpp)

nimprove_layer(api COLD FOLDERS api USES export)

nimprove_library(verify
  "base;lang;terms;exact;batch;arithmetic;smt;induction;search;automata;learn;words;guess;brackets;queries;store;sweep;decide;discover;export;text;api"
  SQLiteCpp nimprove::csv nimprove::gmpxx nimprove::z3 PUBLIC nimprove::solver)

# The pictures are a library of their own, so that the other two can be built and linked without libpng.
if(NOT PNG_FOUND)
  return()
endif()

nimprove_layer(system COLD FOLDERS system USES base)
nimprove_layer(picture FOLDERS show/picture USES text system LIBRARIES PNG::PNG)
nimprove_layer(api_plot COLD FOLDERS api/plot USES api picture)

nimprove_library(plot "system;picture;api_plot" PNG::PNG PUBLIC nimprove::verify)
