#pragma once

#include "sim/platform/platform.hpp"
#include "tools/workbench/http.hpp"

namespace httplib {
class Server;
}

namespace muster::workbench {

/// Listens on loopback for as long as it lives. A request reaches the handler only if it has the
/// token, this server's own `Host`, no other `Origin`, and a body within the limit.
class HttpServer {
public:
    /// It is called on several threads. What it throws becomes the reply.
    using Handler = std::function<HttpReply(const HttpRequest&)>;

    /// Port 0 takes a free one.
    HttpServer(int port, const std::string& token, const Handler& handler);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    ~HttpServer();

    int port() const { return port_; }

private:
    std::unique_ptr<httplib::Server> server_;
    int port_ = 0;
    std::optional<platform::Thread> listener_;
};

constexpr const char* loopback = "127.0.0.1";

/// Hexadecimal digits that cannot be guessed.
std::string random_digits(int count);

} // namespace muster::workbench
