// Implements the installed headers <nimprove/plot.hpp> and <nimprove/figure.hpp>, whose functions must keep working in
// every release.
#include "nimprove/plot.hpp"
#include "verify/api/translation.hpp"
#include "verify/show/picture/pictures.hpp"
#include "verify/system/files.hpp"

namespace nimprove {

struct Figure::State : picture::Svg {
  explicit State(picture::Svg svg) : picture::Svg(std::move(svg)) {}
};

FigureFormat figure_format_of(const std::filesystem::path& path) { return picture::format_of(path); }

std::string Figure::bytes(FigureFormat format, const Control& control) const {
  return picture::render(*state_, format, control.stop);
}

void Figure::save(const std::filesystem::path& path, bool force, const Control& control) const {
  const files::FileWriter writer({}, force, "the argument 'force'");
  writer.check(path);
  writer.write(path, bytes(figure_format_of(path), control));
}

Figure plot(const Game& game, const PlotSettings& settings, const Control& control) {
  picture::GamePlot wanted{
      .of = settings.of, .from = queries::position_from("--from", settings.from), .labels = settings.labels};
  if (settings.to) wanted.to = queries::position_from("--to", *settings.to);
  if (settings.width) wanted.width = queries::integer_from("--width", *settings.width, 1);
  const library::GameLock turn(game, control);
  return Figure(std::make_shared<const Figure::State>(picture::game_plot(game.state(), wanted)));
}

Figure plot(const Theorems& theorems, const std::string& expression, const Labels& labels, const Request& request,
            const Control& control) {
  const lang::Theory theory = library::theory_of(theorems, std::span(&expression, 1));
  const auto warn = [&](const std::string& doubt) {
    if (control.on_warning) control.on_warning(Diagnostic(theory.file, doubt).text());
  };
  picture::Svg svg = picture::parameter_plot(theory, library::options_for(request, control), labels, warn);
  return Figure(std::make_shared<const Figure::State>(std::move(svg)));
}

}  // namespace nimprove
