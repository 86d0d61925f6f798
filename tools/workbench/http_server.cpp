#include "tools/workbench/http_server.hpp"

#include "tools/workbench/json.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <random>

namespace muster::workbench {
namespace {

constexpr std::size_t longest_path = 1024;
constexpr std::size_t http_threads = 16;
/// A body up to this size is read to its end, since a sender that is cut off may miss the refusal.
constexpr std::uint64_t most_drained_bytes = 16 * max_body_bytes;

/// It takes as long wherever they differ.
bool is_same_secret(std::string_view given, std::string_view token) {
    std::size_t difference = given.size() ^ token.size();
    for (std::size_t at = 0; at < std::min(given.size(), token.size()); ++at)
        difference |= static_cast<unsigned char>(given[at] ^ token[at]);
    return difference == 0;
}

/// The page's own files have it in their path, so that one module can import another.
bool has_token(const httplib::Request& request, const std::string& token) {
    return is_same_secret(request.get_header_value("Authorization"), "Bearer " + token) ||
           is_same_secret(request.get_param_value("token"), token) ||
           is_same_secret(request.path.substr(0, token.size() + 7), "/page/" + token + "/");
}

[[noreturn]] void refuse_body() {
    throw Refusal(Status::too_large,
                  fmt::format("a request may hold {} MiB at most", max_body_bytes >> 20U));
}

/// All that can be judged before the body is read.
void check_head(const httplib::Request& request, int port, const std::string& token) {
    const std::string host = request.get_header_value("Host");
    const auto is_host = [&](const std::string& name) {
        return host == fmt::format("{}:{}", name, port) || (port == 80 && host == name);
    };
    if (request.get_header_value_count("Host") != 1 || !(is_host(loopback) || is_host("localhost")))
        throw Refusal(Status::forbidden, "this server answers only to its own address");
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
        throw Refusal(Status::forbidden, "this server does not answer other sites' pages");
    if (!has_token(request, token))
        throw Refusal(Status::unauthorized, "the token is missing or out of date. Use the whole "
                                            "address that 'muster serve' printed");
    if (std::ranges::count(Names{"GET", "HEAD", "POST", "PUT", "DELETE"}, request.method) == 0)
        throw Refusal(Status::wrong_method, "this server has no such method");
    if (request.path.size() > longest_path ||
        request.path.find_first_of("\r\n") != std::string::npos)
        throw Refusal(Status::not_found, "there is no such route");
    if (request.is_multipart_form_data() || request.has_header("Content-Encoding"))
        throw Refusal(Status::wrong_media_type,
                      "send the body as it is, in one part and not compressed");
    if (request.method.starts_with('P') && !request.has_header("Content-Length") &&
        !request.has_header("Transfer-Encoding"))
        throw Refusal(Status::length_required, "give the body's length");
    if (request.get_header_value<std::uint64_t>("Content-Length") > most_drained_bytes)
        refuse_body();
}

/// The library's own limit does not cover a chunked body.
std::string read_body(const httplib::Request& request, const httplib::ContentReader& reader) {
    std::string body;
    std::uint64_t size = 0;
    const bool whole = reader([&](const char* bytes, std::size_t count) {
        size += count;
        if (size <= max_body_bytes) body.append(bytes, count);
        return size <= most_drained_bytes;
    });
    if (std::max(size, request.get_header_value<std::uint64_t>("Content-Length")) > max_body_bytes)
        refuse_body();
    if (!whole) throw InputError("the request's body was cut short");
    return body;
}

/// Nothing, if `action` neither gives a reply nor throws.
std::optional<HttpReply> reply_from(const std::function<std::optional<HttpReply>()>& action) {
    try {
        return action();
    } catch (const Refusal& refusal) {
        return error_reply(refusal.status, refusal.problems());
    } catch (const InputError& error) {
        return error_reply(Status::bad_request, error.problems());
    } catch (const std::exception& error) {
        return error_reply(Status::failed, {Problem{.message = error.what()}});
    }
}

/// The ranges that hold any byte of a body of that size, each cut to fit it.
httplib::Ranges satisfiable(const httplib::Ranges& asked, ssize_t size) {
    httplib::Ranges ranges;
    // The library gives -1 for an end that was left out. Without a start, the end is a count.
    for (const auto& [first, last] : asked) {
        const ssize_t start = first >= 0 ? first : std::max(size - last, ssize_t{0});
        const ssize_t end = first >= 0 && last >= 0 ? std::min(last, size - 1) : size - 1;
        if (start <= end) ranges.emplace_back(start, end);
    }
    return ranges;
}

/// The library cuts any reply to the request's ranges, and never holds them to its size. This
/// leaves it one that fits, or none, since HTTP lets a server answer several with the whole.
void settle_ranges(const httplib::Request& request, HttpReply& reply) {
    auto& ranges = const_cast<httplib::Ranges&>(request.ranges); // the library's own is not const
    if (request.method != "GET" || reply.status != Status::ok) ranges.clear();
    if (ranges.empty()) return;
    const ssize_t size = std::ssize(reply.body);
    ranges = satisfiable(ranges, size);
    if (ranges.size() > 1) {
        ranges.clear();
    } else if (ranges.empty()) {
        reply = error_reply(
            Status::bad_range,
            {Problem{.message = fmt::format("the range has none of these {} bytes", size)}});
        reply.headers["Content-Range"] = fmt::format("bytes */{}", size);
    }
}

void send(HttpReply reply, const httplib::Request& request, httplib::Response& response) {
    settle_ranges(request, reply);
    // The library chooses between 200 and 206.
    response.status = reply.status == Status::ok ? -1 : static_cast<int>(reply.status);
    reply.headers.insert(
        {{"Cache-Control", "no-store"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'"}});
    for (const auto& [name, value] : reply.headers) response.set_header(name, value);
    // A provider's bytes are not compressed, which would take seconds for a report.
    const auto body = std::make_shared<const std::string>(std::move(reply.body));
    if (body->empty()) return;
    response.set_content_provider(
        body->size(), reply.type,
        [body](std::size_t start, std::size_t count, httplib::DataSink& sink) {
            return sink.write(body->data() + start, count);
        });
}

HttpRequest head_of(const httplib::Request& request) {
    return {request.method == "HEAD" ? "GET" : request.method,
            request.path,
            {request.params.begin(), request.params.end()}};
}

} // namespace

HttpServer::HttpServer(int port, const std::string& token, const Handler& handler)
    : server_(std::make_unique<httplib::Server>()) {
    // NOLINTNEXTLINE(*-owning-memory): the library deletes it
    server_->new_task_queue = [] { return new httplib::ThreadPool(http_threads); };
    // An open connection holds a thread, and a refused request's body must not pass for the next.
    server_->set_keep_alive_max_count(1)
        .set_keep_alive_timeout(1)
        .set_read_timeout(2)
        .set_tcp_nodelay(true);
    // The library's own option would let a second server share the port.
    server_->set_socket_options(platform::make_exclusive);
    server_->set_pre_routing_handler(
        [this, token](const httplib::Request& request, httplib::Response& response) {
            std::optional<HttpReply> refusal = reply_from([&] {
                check_head(request, port_, token);
                return std::nullopt;
            });
            if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
            send(std::move(*refusal), request, response);
            return httplib::Server::HandlerResponse::Handled;
        });
    const auto with_body = [handler](const httplib::Request& request, httplib::Response& response,
                                     const httplib::ContentReader& reader) {
        send(*reply_from([&] {
            HttpRequest whole = head_of(request);
            whole.body = read_body(request, reader);
            return handler(whole);
        }),
             request, response);
    };
    server_->Post(".*", with_body).Put(".*", with_body).Delete(".*", with_body);
    server_->Get(".*", [handler](const httplib::Request& request, httplib::Response& response) {
        send(*reply_from([&] { return handler(head_of(request)); }), request, response);
    });

    port_ = port == 0 ? server_->bind_to_any_port(loopback) : port;
    if (port_ < 0 || (port != 0 && !server_->bind_to_port(loopback, port)))
        throw InputError(
            fmt::format("cannot listen on port {}, which may be in use. Choose another", port),
            {"port"});
    listener_.emplace([this] { server_->listen_after_bind(); });
}

HttpServer::~HttpServer() {
    // A server that has not yet started does not hear that it should stop.
    while (!server_->is_running() && !listener_->wait_for(std::chrono::milliseconds{1})) {
    }
    server_->stop();
    listener_.reset();
}

std::string random_digits(int count) {
    std::random_device device;
    std::string digits;
    while (std::ssize(digits) < count) digits += fmt::format("{:08x}", device());
    return digits.substr(0, count);
}

} // namespace muster::workbench
