#pragma once

#include "reports/html/templates.hpp"
#include "sim/training/practice_cache.hpp"
#include "tools/workbench/http.hpp"
#include "tools/workbench/run_queue.hpp"

namespace muster {

/// The files of `tools/workbench/page`, built into the program.
std::span<const HtmlPart> workbench_files();

} // namespace muster

namespace muster::workbench {

/// Answers the page's requests, and programs'. Several threads may use it.
class Routes {
public:
    /// `threads` are those that a study may play on.
    Routes(const std::string& folder, std::string token, int threads);

    HttpReply answer(const HttpRequest& request);
    bool page_was_opened() const { return page_was_opened_; }

private:
    HttpReply page_file(const std::string& name) const;
    HttpReply about_project(const HttpRequest& request) const;
    HttpReply start_project(const Node& body);
    HttpReply save(const Node& body);
    HttpReply upload(const HttpRequest& request);
    void open_history();

    HttpReply submit(const Node& body);
    HttpReply all_runs() const;
    Record run_data(const std::string& id) const;
    HttpReply about_run(const HttpRequest& request, const std::string& id, const std::string& part);
    std::string result(const std::string& id, const std::string& format) const;

    std::string token_;
    std::atomic<bool> page_was_opened_{false};
    Project project_;
    History history_{most_kept_runs};
    History previews_{most_queued};
    std::shared_ptr<PracticeCache> practices_ = std::make_shared<PracticeCache>();
    RunQueue studies_;
    RunQueue quick_;
    /// The what-if panel's runs, which neither wait for a study nor fill the history.
    RunQueue previewing_;
};

} // namespace muster::workbench
