#include <unistd.h>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

/// The drawing, if it is well-formed XML.
std::string drawn(std::vector<std::string> arguments) {
  const Scratch scratch;
  arguments.insert(arguments.begin(), "plot");
  arguments.insert(arguments.end(), {"--out", scratch.path("p.svg")});
  BOOST_REQUIRE_EQUAL(nimprove(arguments).err, "");
  BOOST_CHECK_EQUAL(Process({"xmllint", "--noout", scratch.path("p.svg")}).wait().err, "");
  return read_file(scratch.path("p.svg"));
}

/// The value of a JavaScript expression about the `page` in this file, once Chromium has laid it out.
std::string in_chromium(const Scratch& scratch, const std::string& file, int width, const std::string& expression) {
  const std::string harness =
      scratch.write("harness.html", "<meta charset=utf-8><iframe width=" + std::to_string(width) + " src=" + file +
                                        " onload='look(this.contentDocument)'></iframe><script>async function "
                                        "look(page) { document.title = 'SEEN' + (" +
                                        expression + ") }</script>");
  std::vector<std::string> command{"chromium",
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--allow-file-access-from-files",
                                   "--virtual-time-budget=10000",
                                   "--user-data-dir=" + scratch.path("profile"),
                                   "--dump-dom",
                                   "file://" + harness};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  const std::string dom = Process(command).wait().out;
  const std::size_t start = dom.find("<title>SEEN");
  return start == std::string::npos ? dom : dom.substr(start + 11, dom.find("</title>") - start - 11);
}

std::string on_terminal(const std::string& line) {
  return shell("TERM=xterm script -qec \"" + line + "\" /dev/null").out;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_pictures)

BOOST_AUTO_TEST_CASE(rows_follow_the_period_or_a_sum_of_moves) {
  const std::string picture = drawn({"2,5,32", "--to", "299"});
  check_has(picture, "heaps 0 to 299, 34 in a row; preperiod 35, period 34");
  check_has(picture, ">preperiod</text>");
  check_has(picture, ">first period</text>");
  check_has(drawn({"2,5,7", "--to", "10^4"}), "110 in a row");
  check_has(drawn({"2,5,7", "--to", "99", "--width", "7"}), " 7 in a row");
  check_has(drawn({"1000,2501,3501", "--to", "10^5"}), " 4501 in a row");
  check_has(drawn({"2,5,7", "--from", "10^30", "--to", "10^30", "--of", "outcome"}), ">N</text>");
  check_has(drawn({"squares", "--to", "999"}), "Cold heaps below each heap");
}

BOOST_AUTO_TEST_CASE(rows_show_a_pattern_that_drifts) {
  // The periods of {s, 2s + 1, 3s + 1, 4s + 1} are made of s stretches that are each about 5s + 1 long.
  check_has(drawn({"6,13,19,25"}), " 31 in a row");
  check_has(drawn({"20,41,61,81", "--to", "10^5"}), " 101 in a row");
}

BOOST_AUTO_TEST_CASE(titles_and_labels_are_the_users_text) {
  const Scratch scratch;
  const std::string file = scratch.write("t.thm", "params a, b\nrange a = 1..5\nrange b = 1..5");
  for (std::vector<std::string> subject :
       {std::vector<std::string>{"2,5,7"}, {file, "--of", "a b"}, {file, "--of", "a", "--range", "b=1"}}) {
    subject.insert(subject.end(), {"--xlabel", "across & on", "--ylabel", "up", "--title", "<T>"});
    for (const char* label : {">&lt;T&gt;</text>", ">across &amp; on</text>", ">up</text>"})
      check_has(drawn(subject), label);
    subject.back() = "";
    BOOST_CHECK(!has(drawn(subject), "bold"));
  }
}

BOOST_AUTO_TEST_CASE(the_extension_chooses_the_format) {
  const Scratch scratch;
  const auto plot_to = [&](const std::string& name) {
    return nimprove({"plot", "2,5,7", "--title", "Kayles δ", "--out", scratch.path(name)});
  };
  scratch.write("p.png", nimprove({"plot", "1"}).out);
  for (const auto& [name, type] :
       Cases{{"p.png", "image/png"}, {"p.PDF", "application/pdf"}, {"p.jpg", "image/svg+xml"}}) {
    for (int round = 0; round < 2; ++round) BOOST_CHECK_EQUAL(plot_to(name).err, "");
    BOOST_CHECK_EQUAL(Process({"file", "--brief", "--mime-type", scratch.path(name)}).wait().out, type + "\n");
  }
  const Ending text = Process({"pdftotext", scratch.path("p.PDF"), "-"}).wait();
  check_has(text.out, "Kayles δ");
  BOOST_CHECK_EQUAL(text.err, "");
  scratch.write("paper.pdf", "%PDF-1.5\nA paper\nstartxref\n0\n%%EOF\n");
  check_has(plot_to("paper.pdf").err, "has no checksum");
  const Ending without = shell("PATH=/nowhere $0 plot 1 --out " + scratch.path("q.png"));
  check_has(without.err, "librsvg2-bin");
  BOOST_CHECK_EQUAL(without.code, 2);
  BOOST_CHECK(!std::filesystem::exists(scratch.path("q.png")));
}

BOOST_AUTO_TEST_CASE(a_character_without_a_font_is_refused) {
  const Scratch scratch;
  const std::string no_fonts = "FONTCONFIG_FILE=" + scratch.write("fonts.conf", "<fontconfig/>");
  for (const std::string name : {"p.png", "p.pdf"}) {
    const Ending ending = shell(no_fonts + " $0 plot 2,5,7 --out " + scratch.path(name));
    BOOST_CHECK_EQUAL(ending.code, 2);
    check_has(ending.err, "fonts-dejavu-core");
    check_has(nimprove({"plot", "1", "--title", "\U0010FFFD", "--out", scratch.path(name)}).err,
              "no font is installed that has the character '\U0010FFFD'");
    BOOST_CHECK(!std::filesystem::exists(scratch.path(name)));
  }
  BOOST_CHECK_EQUAL(shell(no_fonts + " $0 plot 2,5,7 --out " + scratch.path("p.svg")).code, 0);
}

BOOST_AUTO_TEST_CASE(a_rendered_picture_keeps_its_colours_apart) {
  const Scratch scratch;
  BOOST_REQUIRE_EQUAL(nimprove({"plot", "1", "--to", "9999", "--width", "101", "--out", scratch.path("p.png")}).code,
                      0);
  // Across the middle of a chessboard there are its two colours, and no blend of them.
  BOOST_CHECK_EQUAL(in_chromium(scratch, "p.png", 1200, R"((() => {
    const image = page.querySelector('img'), canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return new Set(new Uint32Array(canvas.getImageData(500, 500, 300, 300).data.buffer)).size })())"),
                    "2");
}

BOOST_AUTO_TEST_CASE(one_parameter_makes_a_scatter_plot) {
  const Scratch scratch;
  const std::string file = scratch.write("one.thm", "params a\nrange a = 0..50");
  const auto of = [&](const std::string& expression) { return drawn({file, "--of", expression}); };
  const std::string line = of("2a");
  for (const char* part :
       {R"(<circle cx="10" cy="370")", R"(<circle cx="320" cy="190")", R"(<circle cx="630" cy="10")", ">100</text>"})
    check_has(line, part);
  BOOST_CHECK(!has(line, "log scale"));
  const std::string vast = of("10^(20a)");
  for (const char* part : {"(log scale)", ">10¹⁰⁰⁰</text>", R"(<circle cx="320" cy="190")"}) check_has(vast, part);
  check_has(of("(a - 25) / 100"), ">−0.2</text>");
  check_has(of("odd(a)"), ">false</text>");
  BOOST_CHECK_LT(drawn({file, "--of", "a mod 1000", "--range", "a=1..10^5"}).size(), 200'000);
}

BOOST_AUTO_TEST_CASE(a_million_heaps_make_a_small_file) {
  BOOST_CHECK_LT(drawn({"squares", "--to", "10^6"}).size(), 2'000'000);
  BOOST_CHECK_LT(drawn({"2,5,7", "--to", "10^6", "--width", "1"}).size(), 2'000'000);
  BOOST_CHECK_EQUAL(nimprove({"plot", "2,5,7", "--to", "10^12"}).code, 2);
}

BOOST_AUTO_TEST_CASE(the_pixels_of_a_large_picture_are_its_values) {
  const Scratch scratch;
  scratch.write("p.svg", drawn({"2,5,7", "--to", "9999", "--width", "100"}));
  // Heap 9907 has the value 3, in light blue, and heap 9908 the value 2, in vermilion.
  BOOST_CHECK_EQUAL(in_chromium(scratch, "p.svg", 1200, R"(await (async () => {
    const image = new Image(); image.src = page.querySelector('image').href.baseVal;
    await new Promise(loaded => image.onload = loaded);
    const canvas = new OffscreenCanvas(100, 100).getContext('2d'); canvas.drawImage(image, 0, 0);
    return canvas.getImageData(7, 99, 2, 1).data.join() })())"),
                    "86,180,233,255,213,94,0,255");
}

BOOST_AUTO_TEST_CASE(a_heat_map_has_the_two_parameters_that_vary) {
  const Scratch scratch;
  const std::string ward = scratch.write("<w>&.thm", proof_file("ward.thm"));
  const std::string picture = drawn({ward, "--of", "period < 30", "--range", "c=30"});
  for (const char* label : {">a</text>", ">b</text>", ">period &lt; 30</text>", "c = 30</text>", ">false</text>"})
    check_has(picture, label);
  check_has(nimprove({"plot", ward, "--of", "period"}).err, "as in --range c=20");
  check_has(drawn({ward, "--of", "10^(9a)", "--range", "c=30"}), "(log scale)");
  // The middle of the gradient.
  for (const char* vast : {"2^(100a)", "10^20 + a"})
    check_has(drawn({ward, "--of", vast, "--range", "c=21"}), R"(height="28" fill="#21918c")");
}

BOOST_AUTO_TEST_CASE(the_report_in_a_browser) {
  const Scratch scratch;
  const std::string file = scratch.write("<img src=x>.thm", "# </pre><script>document.write('<b>')</script>\n" +
                                                                proof_file("false/additive_unrestricted.thm"));
  BOOST_REQUIRE_EQUAL(nimprove({"verify", file, "--report", scratch.path("r.html")}).code, 0);
  // The partition holds on the 400 instances with δ <= 2a and fails on the other 380.
  BOOST_CHECK_EQUAL(in_chromium(scratch, "r.html", 400, R"([
    page.querySelectorAll('script, img, b, link, [src]').length,
    page.documentElement.scrollWidth <= 400,
    [...page.querySelectorAll('svg')].filter(svg => svg.getBoundingClientRect().height > 50).length,
    ...['#0072b2', '#e69f00'].map(fill => [...page.querySelector('svg').querySelectorAll(`rect[fill="${fill}"][height="8"]`)]
        .reduce((cells, rect) => cells + rect.width.baseVal.value / 8, 0)),
    page.querySelector('details pre').textContent.includes('script'),
    page.querySelector('#s1 code').textContent,
    page.querySelectorAll('#s1 pre')[1].textContent.split('\n')[0]].join('|'))"),
                    "0|true|4|400|380|true|δ = 2..40|least counterexample: a = 4, δ = 6");
}

BOOST_AUTO_TEST_CASE(the_map_of_a_report_covers_the_range) {
  const Scratch scratch;
  const std::string file = scratch.write(
      "t.thm", "params a, c\nassume c >= 4a^2 and a != 63\nrange a = 3..21\nrange c = 1..2000\nclaim small: a < 20");
  for (const char* command : {"verify", "prove"}) {
    BOOST_REQUIRE_EQUAL(nimprove({command, file, "--report", scratch.path("r.html")}).code, 1);
    check_has(read_file(scratch.path("r.html")), "values of c. It shows its first instance");
    BOOST_CHECK(!has(read_file(scratch.path("r.html")), ">holds</text>"));
  }
  nimprove({"verify", file, "--report", scratch.path("r.html")});
  // The columns that hold are a = 3..19, and those that fail a = 20 and 21.
  BOOST_CHECK_EQUAL(in_chromium(scratch, "r.html", 1200, R"(['#0072b2', '#e69f00'].map(fill => Math.max(
    ...[...page.querySelectorAll(`rect[fill="${fill}"]`)].map(rect => rect.width.baseVal.value / 16))))"),
                    "17,2");
}

BOOST_AUTO_TEST_CASE(only_a_terminal_gets_colour) {
  BOOST_CHECK_EQUAL(on_terminal("NO_COLOR= $0 seq 1 --to 1"),
                    "\x1B[38;5;231;48;5;25m0\x1B[0m \x1B[38;5;16;48;5;221m1\x1B[0m\r\n");
  BOOST_CHECK_EQUAL(on_terminal("NO_COLOR=1 $0 seq 1 --to 1"), "0 1\r\n");
  BOOST_CHECK(!has(on_terminal("$0 seq 1 --to 1 --format json"), "\x1B"));
  const Scratch scratch;
  check_has(on_terminal("NO_COLOR= $0 verify " + scratch.write("t.thm", "game {1}\nclaim c: forall x: g(x) = 0")),
            "m [1]\x1B[0m");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
