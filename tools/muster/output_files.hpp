#pragma once

#include "tools/app/task.hpp"
#include "tools/muster/provenance.hpp"

#include <map>

namespace muster::cli {

/// The files that `--output` and `--write` name. It saves them without losing a person's work.
class OutputFiles {
public:
    /// The request and the documents must outlive it.
    OutputFiles(const app::Request& request, const Documents& documents, app::Note note)
        : request_(request), documents_(documents), note_(std::move(note)) {}

    /// Before a study's battles. Throws `InputError` if a file, or the checkpoint, cannot be
    /// written, or would replace one that it may not.
    void check();

    /// If a person's file has taken the place since `check`, the bytes are saved beside it.
    void save(const std::string& flag, const std::string& bytes);
    /// Saves a file that goes with that of `--write`, under its name and this one. It takes
    /// another name sooner than replace a person's file.
    void save_beside(const std::string& name, const std::string& bytes) const;
    /// Throws if `save` has had to use another place.
    void throw_if_diverted() const;

private:
    void check_places() const;
    bool may_replace_input(const std::string& flag) const;
    void claim(const std::string& flag, std::string_view bytes = {});

    const app::Request& request_;
    const Documents& documents_;
    app::Note note_;

    std::map<std::string, std::string> claimed_; ///< what each flag's file held when it was checked
    Names diverted_;
};

} // namespace muster::cli
