#pragma once

#include "scenarios/reader/document/problems.hpp"

#include <map>

// A request and its reply, apart from the library that carries them.
namespace muster::workbench {

constexpr std::size_t max_body_bytes = 4U << 20U;

struct HttpRequest {
    std::string method;
    std::string path;
    std::map<std::string, std::string> query;
    std::string body;

    std::string parameter(const std::string& name) const {
        return query.contains(name) ? query.at(name) : "";
    }
};

enum class Status : std::uint16_t {
    ok = 200,
    bad_request = 400,
    unauthorized = 401,
    forbidden = 403,
    not_found = 404,
    wrong_method = 405,
    conflict = 409,
    length_required = 411,
    too_large = 413,
    wrong_media_type = 415,
    bad_range = 416,
    too_many = 429,
    failed = 500,
};

struct HttpReply {
    std::string body;
    std::string type = "application/json";
    Status status = Status::ok;
    std::map<std::string, std::string> headers;
};

/// Bad input that has a status of its own. Any other `InputError` is a bad request.
class Refusal : public InputError {
public:
    /// `options` may name `replace`, if the request would succeed with it.
    Refusal(Status cause, const std::string& message, const Names& options = {})
        : InputError(message, options), status(cause) {}
    Refusal(Status cause, const InputError& error) : InputError(error), status(cause) {}

    Status status;
};

} // namespace muster::workbench
