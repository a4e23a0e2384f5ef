#include "verify/show/picture/samples.hpp"

#include <fmt/format.h>

#include "verify/show/picture/scale.hpp"
#include "verify/sweep/table.hpp"

namespace nimprove::picture {

void require_room_for_map(std::size_t columns, std::size_t rows) {
  if (std::max(columns, rows) > 16384 || columns * rows > std::size_t{1} << 26)
    throw InputError("--range", "a heat map can have at most 16384 values on an axis, and 2^26 cells");
}

std::vector<std::size_t> Samples::Layout::varying() const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].size() > 1) found.push_back(i);
  }
  return found;
}

void Samples::Layout::add(const lang::Theory& theory, const lang::Instance& instance) {
  if (++instances > std::size_t{1} << 22) throw InputError("--range", "a plot can show at most 2^22 instances");
  for (std::size_t i = 0; i < instance.size(); ++i) {
    if (!values[i].insert(instance[i]).second) continue;
    const std::vector<std::size_t> axes = varying();
    if (axes.size() > 2) {
      const Span& name = theory.parameters[axes.front()].declared;
      throw InputError(name, "a heat map has two axes, but more parameters vary",
                       fmt::format("give each of the others one value, as in --range {}=20", name.text()));
    }
    if (axes.size() == 2) require_room_for_map(values[axes[0]].size(), values[axes[1]].size());
  }
}

Samples::Samples(const lang::Theory& theory, const sweep::Options& options) : theory_(theory), limits_(options.limits) {
  if (theory.columns.size() != 1 || (theory.columns[0].value->type != lang::Type::number && !is_formula()))
    throw InputError("--of", "a plot shows one number or one formula", "'table' prints the others");
  if (theory.parameters.empty())
    throw InputError(theory.file, "a plot of an expression needs parameters, and the file has none");
  for (const lang::Parameter& parameter : theory.parameters) {
    if (parameter.set != nullptr) throw InputError(parameter.declared, "a set cannot be an axis of a plot");
  }
  layout_.values.resize(theory.parameters.size());
  sweep::preview_instances(theory, options, [&theory, preview = layout_](const lang::Instance& instance) mutable {
    preview.add(theory, instance);
  });
  doubt_ = sweep::tabulate(theory, options, [this](std::span<const sweep::Record> records) {
    for (const sweep::Record& record : records) add(record);
  });
  if (values_.empty()) throw solver::LimitReached(doubt_.value_or(""));
}

void Samples::add(const sweep::Record& record) {
  lang::Instance instance;
  for (std::size_t i = 0; i + 1 < record.size(); ++i) instance.push_back(std::get<Number>(*record[i]));
  layout_.add(theory_, instance);
  std::ranges::move(instance, std::back_inserter(instances_));
  std::optional<Number>& value = values_.emplace_back();
  if (record.back())
    value = is_formula() ? Number(std::get<bool>(*record.back()) ? 1 : 0) : std::get<Number>(*record.back());
}

std::vector<std::size_t> Samples::axes() const {
  const std::vector<std::size_t> varying = layout_.varying();
  return varying.empty() ? std::vector<std::size_t>{0} : varying;
}

std::string Samples::name_of(std::size_t parameter) const {
  return std::string(theory_.parameters[parameter].declared.text());
}

std::string Samples::caption() const {
  std::string caption = printable(theory_.file);
  for (std::size_t i = 0; i < theory_.parameters.size(); ++i) {
    if (values_of(i).size() == 1) caption += fmt::format(", {} = {}", name_of(i), short_number(parameter_at(0, i)));
  }
  return caption;
}

}  // namespace nimprove::picture
