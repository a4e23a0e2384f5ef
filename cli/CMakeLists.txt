find_package(CLI11 REQUIRED)

nimprove_layer(io USES export picture LIBRARIES Boost::headers nlohmann_json::nlohmann_json
  SOURCES io/console.cpp io/export_folder.cpp io/interruption.cpp io/json_value.cpp io/lean_check.cpp)

nimprove_layer(report USES io LIBRARIES nlohmann_json::nlohmann_json
  SOURCES report/discovery_json.cpp report/html.cpp report/json.cpp report/junit.cpp report/printer.cpp
          report/progress.cpp report/seq_writer.cpp report/text.cpp)

nimprove_layer(commands USES report LIBRARIES CLI11::CLI11
  SOURCES commands/arguments.cpp commands/command_line.cpp commands/command_table.cpp commands/discover.cpp
          commands/export.cpp commands/game_argument.cpp commands/merge.cpp commands/option_set.cpp
          commands/period.cpp commands/play.cpp commands/plot.cpp commands/prove.cpp commands/regress.cpp
          commands/seq.cpp commands/shared_flags.cpp commands/table.cpp commands/theorem_argument.cpp
          commands/verify.cpp)
set_property(SOURCE commands/command_line.cpp PROPERTY COMPILE_DEFINITIONS NIMPROVE_VERSION="${PROJECT_VERSION}")
