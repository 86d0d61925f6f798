#include "tests/support/process.hpp"

#include "tests/support/program.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace muster::test {

Process::Process(const std::string& setup, const std::string& arguments,
                 const std::string& launcher) {
    const std::string line =
        setup + "\nexec " + launcher + " '" MUSTER_PROGRAM "' " + arguments + " >out.txt 2>err.txt";
    id_ = fork();
    if (id_ > 0) return;
    REQUIRE(id_ == 0);
    execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
    _exit(127);
}

Process::~Process() {
    if (waitpid(id_, nullptr, WNOHANG) != 0) return;
    signal(SIGTERM);
    exit_code();
}

long Process::status(const std::string& field) const {
    const std::string text = bytes_of("/proc/" + std::to_string(id_) + "/status");
    const std::size_t at = text.find(field);
    return at == std::string::npos ? -1 : std::stol(text.substr(at + field.size()));
}

void Process::signal(int number) const { kill(id_, number); }

void Process::run_until(const std::function<bool()>& condition) const {
    while (!condition()) {
        if (status("VmRSS:") < 0) FAIL("it ended too soon: ", bytes_of("err.txt"));
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
}

int Process::exit_code() const {
    int status = 0;
    waitpid(id_, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

} // namespace muster::test
