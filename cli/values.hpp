// Turns the text of a request into numbers, games and options. Each function throws InputError.
#pragma once

#include <stop_token>

#include "cli/request.hpp"
#include "verify/run/options.hpp"

namespace nimprove::cli {

/// An integer of at least `least`. `flag` names it in errors.
lang::Number integer_from(const std::string& flag, const std::string& text, const lang::Number& least = 0);

run::Options options_from(const Request& request, const std::stop_token& stop);

/// The positions of the statements that `--only` names, or of all that the command is about, in the file's order.
std::vector<std::size_t> chosen_statements(const lang::Theory& theory, const Request& request);

solver::Game game_from(const Request& request, const exact::Budget& budget);

}  // namespace nimprove::cli
