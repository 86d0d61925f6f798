#include "tools/app/task.hpp"

#include <iostream>

// The application with no command line and no server around it, for a build that has neither
// Program_options nor cpp-httplib. It prints a request's JSON.
// Usage: portable COMMAND [OPERAND...] [--OPTION=VALUE...]
int main(int count, char** arguments) try {
    using namespace muster;
    const Names words{arguments + 1, arguments + count};
    app::Invocation call{words.at(0)};
    for (const std::string& word : std::span{words}.subspan(1)) {
        const std::size_t sign = word.find('=');
        if (word.starts_with("--")) {
            call.add(word.substr(2, sign - 2), word.substr(sign + 1));
        } else {
            call.operands.push_back(word);
        }
    }
    const app::Note ignore = [](const std::string& /*remark*/) {};
    const app::Task task = app::check(app::Request{call}, std::make_shared<Documents>(), ignore);
    std::cout << report::as_json(app::run(task, {.threads = 2}, ignore).page.data);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
