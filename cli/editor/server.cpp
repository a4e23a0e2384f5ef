// An editor sends the whole text at each edit. Reading it takes a few milliseconds, so that is done at once, and its
// errors go back before the next message is read. Verdicts follow from another thread, as diagnostics too.
#include "cli/editor/server.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/predicate.hpp>
#include <charconv>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/editor/verdicts.hpp"

namespace nimprove::editor {
namespace {

using Json = nlohmann::ordered_json;

enum class Failure {
  not_json = -32700,
  invalid_request = -32600,
  no_such_method = -32601,
  invalid_parameters = -32602,
  too_early = -32002
};
enum class Severity { error = 1, warning = 2, information = 3 };

Json json_of(Position place) { return {{"line", place.line}, {"character", place.character}}; }
Json json_of(const Extent& extent) { return {{"start", json_of(extent.start)}, {"end", json_of(extent.end)}}; }

/// The body of the next message. Empty at the end of the input. Throws InputError.
std::optional<std::string> next_message() {
  constexpr std::string_view field = "Content-Length:";
  std::optional<std::size_t> length;
  for (std::string line; std::getline(std::cin, line) && line != "\r" && !line.empty();) {
    if (!boost::istarts_with(line, field)) continue;
    const std::size_t digits = std::min(line.find_first_not_of(' ', field.size()), line.size());
    if (std::from_chars(line.data() + digits, line.data() + line.size(), length.emplace()).ec != std::errc())
      length.reset();
  }
  if (!std::cin) return std::nullopt;
  if (!length || *length > 16 * max_file_bytes) {
    throw InputError("nimprove lsp", "a message has no Content-Length, or is longer than 64 MiB",
                     "this command is for an editor to start");
  }
  std::string body(*length, '\0');
  std::cin.read(body.data(), static_cast<std::streamsize>(body.size()));
  return std::cin ? std::optional(std::move(body)) : std::nullopt;
}

/// What is nested more deeply than the protocol ever does is left out, since copying it could fill the stack. An editor
/// may hold half of a surrogate pair, which is no JSON, and must still get its answer.
Json parsed(std::string body) {
  if (!Json::accept(body)) {
    for (std::size_t at = 0; (at = body.find('\\', at)) != std::string::npos; at += 2) {
      const std::string_view escape = std::string_view(body).substr(at, 6);
      if (escape.size() == 6 && boost::istarts_with(escape, "\\ud") && escape[3] >= '8') body.replace(at, 6, "\\ufffd");
    }
  }
  return Json::parse(
      body, [](int depth, Json::parse_event_t, Json&) { return depth < 64; }, false);
}

class Server {
 public:
  explicit Server(decide::Options options) : options_(std::move(options)) {}

  cli::ExitCode run() {
    while (const std::optional<std::string> body = next_message()) {
      const Json message = parsed(*body);
      if (!message.is_object()) {
        fail(nullptr, Failure::not_json, "this is no JSON object");
      } else if (message.contains("method") && message["method"] == "exit") {
        break;
      } else if (message.contains("method")) {
        handle(message);
      }
    }
    return has_shut_down_ ? cli::ExitCode::success : cli::ExitCode::unexpected;
  }

 private:
  struct File {
    explicit File(const decide::Options& options) : verdicts(options) {}

    std::shared_ptr<const Document> document;  // Null once it is closed.
    Json version;
    Verdicts verdicts;
  };

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    const std::scoped_lock lock(mutex_);
    cli::write_out(fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body));
  }

  void fail(const Json& id, Failure code, const std::string& text) {
    send({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", text}}}});
  }

  void handle(const Json& message) {
    const bool is_request = message.contains("id");
    try {
      const std::string method = message["method"];
      const Json parameters = message.value("params", Json::object());
      if (!is_request) return has_begun_ && !has_shut_down_ ? take_notice(method, parameters) : void();
      if (has_shut_down_) return fail(message["id"], Failure::invalid_request, "the server has been shut down");
      if (!has_begun_ && method != "initialize")
        return fail(message["id"], Failure::too_early, "'initialize' comes first");
      const std::optional<Json> result = answer(method, parameters);
      result ? send({{"id", message["id"]}, {"result", *result}})
             : fail(message["id"], Failure::no_such_method, method);
    } catch (const Json::exception& error) {
      if (is_request) fail(message["id"], Failure::invalid_parameters, error.what());
    }
  }

  void take_notice(const std::string& method, const Json& parameters) {
    const bool opens = method == "textDocument/didOpen";
    const bool closes = method == "textDocument/didClose";
    if (!opens && !closes && (method != "textDocument/didChange" || parameters.at("contentChanges").empty())) return;
    const Json& named = parameters.at("textDocument");
    const std::string uri = named.at("uri");
    std::shared_ptr<const Document> document;
    if (!closes) {
      const std::string text = (opens ? named : parameters.at("contentChanges").back()).at("text");
      document = std::make_shared<const Document>(uri.substr(uri.rfind('/') + 1), text);
    }
    File& file = files_.try_emplace(uri, options_).first->second;
    file.verdicts.cancel();
    {
      const std::scoped_lock lock(mutex_);
      file.document = document;
      file.version = named.value("version", Json());
    }
    publish(uri, file);
    if (!closes) file.verdicts.start(document, [this, uri, &file] { publish(uri, file); });
  }

  /// Always for the latest version, whichever thread calls it.
  void publish(const std::string& uri, File& file) {
    const std::scoped_lock lock(mutex_);
    Json all = Json::array();
    const auto add = [&](const Extent& extent, Severity severity, const std::string& text) {
      all.push_back({{"range", json_of(extent)},
                     {"severity", static_cast<int>(severity)},
                     {"source", "nimprove"},
                     {"message", text}});
    };
    if (const auto& document = file.document) {
      for (const Diagnostic& error : document->errors()) {
        add(error.location ? document->extent_of(error.location->begin, error.location->end) : Extent(),
            Severity::error, error.cause + (error.help.empty() ? "" : "\nhelp: " + error.help));
      }
      for (std::size_t i = 0; const std::optional<Verdict>& verdict : file.verdicts.of(*document)) {
        const lang::Statement& statement = document->theory().statements[i++];
        if (!verdict) continue;
        const auto declared =
            statement.kind == lang::StatementKind::refuted ? Verdict::Kind::refuted : Verdict::Kind::is_true;
        add(document->heading_of(statement),
            verdict->kind == declared                   ? Severity::information
            : verdict->kind == Verdict::Kind::undecided ? Severity::warning
                                                        : Severity::error,
            verdict->text);
      }
    }
    Json parameters{{"uri", uri}, {"diagnostics", all}};
    if (file.version.is_number()) parameters["version"] = file.version;
    send({{"method", "textDocument/publishDiagnostics"}, {"params", parameters}});
  }

  /// Empty for a method that it does not have.
  std::optional<Json> answer(const std::string& method, const Json& parameters) {
    if (method == "initialize") {
      has_begun_ = true;
      constexpr int whole_text = 1;
      return Json{{"capabilities",
                   {{"textDocumentSync", {{"openClose", true}, {"change", whole_text}}},
                    {"hoverProvider", true},
                    {"definitionProvider", true},
                    {"completionProvider", {{"triggerCharacters", Json::array({"\\"})}}}}},
                  {"serverInfo", {{"name", "nimprove"}}}};
    }
    if (method == "shutdown") {
      has_shut_down_ = true;
      for (auto& [uri, file] : files_) file.verdicts.cancel();
      return Json();
    }
    if (method != "textDocument/hover" && method != "textDocument/definition" && method != "textDocument/completion")
      return std::nullopt;
    const std::string uri = parameters.at("textDocument").at("uri");
    const Position place{parameters.at("position").at("line"), parameters.at("position").at("character")};
    const auto file = files_.find(uri);
    if (file == files_.end() || file->second.document == nullptr) return Json();
    const Document& document = *file->second.document;
    if (method == "textDocument/completion") return completions(document, place);
    if (method == "textDocument/definition") {
      const std::optional<Extent> found = document.definition_at(place);
      return found ? Json{{"uri", uri}, {"range", json_of(*found)}} : Json();
    }
    // No formula has a backtick, so the text cannot leave its block.
    const std::string reading = document.reading_at(place);
    return reading.empty()
               ? Json()
               : Json{{"contents", {{"kind", "markdown"}, {"value", "Read as:\n```thm\n" + reading + "\n```"}}}};
  }

  static Json completions(const Document& document, Position place) {
    const auto [all, start] = document.completions_at(place);
    Json items = Json::array();
    for (const auto& [label, kind, detail, typed] : all) {
      items.push_back({{"label", label},
                       {"kind", static_cast<int>(kind)},
                       {"detail", detail},
                       {"filterText", typed},
                       {"textEdit", {{"range", json_of(Extent{start, place})}, {"newText", label}}}});
    }
    return items;
  }

  decide::Options options_;
  std::recursive_mutex mutex_;  // Guards the output, and the document and version of each file.
  bool has_begun_ = false;
  bool has_shut_down_ = false;
  std::map<std::string, File> files_;  // Last, since their threads use all the above.
};

}  // namespace

cli::ExitCode serve(const decide::Options& options) {
  std::cin.tie(nullptr);
  return Server(options).run();
}

}  // namespace nimprove::editor
