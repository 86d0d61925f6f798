#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

namespace muster::test {

/// The built program, run by a shell that first does `setup`. It writes to out.txt and err.txt.
class Process {
public:
    /// `launcher` is a command that starts the program, such as mpirun.
    Process(const std::string& setup, const std::string& arguments,
            const std::string& launcher = "");
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    /// Ends the process if a failed test has left it running.
    ~Process();

    /// A number from the kernel's account of the process, such as "Threads:".
    long status(const std::string& field) const;
    void signal(int number) const;
    /// Returns when the condition holds. The test fails if the process ends first.
    void run_until(const std::function<bool()>& condition) const;
    /// Waits for the end. It is -1 after a signal.
    int exit_code() const;

private:
    pid_t id_;
};

} // namespace muster::test
