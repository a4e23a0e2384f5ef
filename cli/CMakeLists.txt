find_package(CLI11 REQUIRED)

nimprove_layer(io COLD FOLDERS io USES export picture)
nimprove_layer(report COLD FOLDERS report editor USES io LIBRARIES nlohmann_json::nlohmann_json)
nimprove_layer(commands COLD FOLDERS commands USES report LIBRARIES CLI11::CLI11)
set_property(SOURCE commands/command_line.cpp PROPERTY COMPILE_DEFINITIONS NIMPROVE_VERSION="${PROJECT_VERSION}")
