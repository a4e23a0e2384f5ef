// What `plot` draws for an expression of a theorem file.
#pragma once

#include "verify/show/picture/labels.hpp"
#include "verify/show/picture/samples.hpp"

namespace nimprove::picture {

/// Over one parameter.
Svg scatter_plot(const Samples& samples, const Labels& labels);
/// Over two, of which the one that is declared first runs to the right. Throws InputError if it would be too large.
Svg heat_map(const Samples& samples, const Labels& labels);

inline Svg parameter_plot(const Samples& samples, const Labels& labels) {
  return samples.axes().size() == 1 ? scatter_plot(samples, labels) : heat_map(samples, labels);
}

}  // namespace nimprove::picture
