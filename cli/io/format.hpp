// The forms in which results can be printed.
#pragma once

#include <array>
#include <string_view>

namespace nimprove::cli {

enum class Format { text, csv, json, bfile, latex };

inline std::string_view name_of(Format format) {
  return std::array{"text", "csv", "json", "bfile", "latex"}.at(static_cast<std::size_t>(format));
}

}  // namespace nimprove::cli
