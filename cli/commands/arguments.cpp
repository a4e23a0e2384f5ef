#include "cli/commands/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

namespace nimprove::cli {
namespace {

using queries::number_from;

}  // namespace

std::uint64_t limit_from(const std::string& flag, const std::string& text, std::uint64_t most) {
  return *std::min(integer_from(flag, text, 1), Number(most)).natural();
}

std::uint64_t bytes_from(const std::string& text) {
  const std::size_t end = text.find_last_of("0123456789)") + 1;
  std::string unit;
  for (const char c : text.substr(end)) {
    if (c != ' ') unit += static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  }
  for (int scale = 0; const std::string prefix : {"", "K", "M", "G", "T"}) {
    if (end > 0 && (unit == prefix || unit == prefix + "B" || unit == prefix + "IB")) {
      const Number bytes = floor(number_from("--memory", text.substr(0, end)) * power(1024, scale));
      if (bytes > 0) return *std::min(bytes, Number(INT64_MAX)).natural();
    }
    ++scale;
  }
  throw InputError("--memory", fmt::format("'{}' is not a size", text), "write one such as 512M or 4G");
}

std::chrono::duration<double> seconds_from(const std::string& text) {
  constexpr std::int64_t ten_years = 315'360'000;
  const Number seconds = std::min(number_from("--timeout", text), Number(ten_years));
  if (seconds <= 0) throw InputError("--timeout", fmt::format("it must be more than 0 seconds, not {}", text));
  return std::chrono::microseconds(ceil(seconds * 1'000'000).small());
}

store::Shard shard_from(const std::string& text) {
  constexpr int most_shards = 1'000'000;
  const std::size_t slash = text.find('/');
  if (slash == 0 || slash >= text.size() - 1)
    throw InputError("--shard", fmt::format("'{}' is not a shard", text), "write I/N, from 0/N to (N-1)/N");
  const Number index = integer_from("--shard", text.substr(0, slash));
  const Number count = integer_from("--shard", text.substr(slash + 1), 1);
  if (count > most_shards) throw InputError("--shard", "there can be at most 1,000,000 shards");
  if (index >= count) {
    throw InputError("--shard", fmt::format("there is no shard {}", text),
                     fmt::format("they count from 0, so the last is {}/{}", (count - 1).str(), count.str()));
  }
  return {static_cast<std::uint32_t>(index.small()), static_cast<std::uint32_t>(count.small())};
}

}  // namespace nimprove::cli
