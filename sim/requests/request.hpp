#pragma once

#include "sim/inputs/variants.hpp"
#include "sim/lists/list_space.hpp"
#include "sim/statistics/sampling.hpp"
#include "sim/training/options.hpp"

#include <variant>

// What a user can ask, as plain values. A front end makes one, and `report::run` answers it.
namespace muster {

/// What every request that plays battles by the thousand has.
struct StudyRequest {
    InputNames inputs;
    Sampling sampling;
};

struct DuelRequest : StudyRequest {
    static constexpr const char* command = "duel";
};

struct MatrixRequest : StudyRequest {
    static constexpr const char* command = "matrix";
    std::vector<Axis> axes;
};

struct SweepRequest : StudyRequest {
    static constexpr const char* command = "sweep";
    std::vector<Axis> axes;
};

struct CompareRequest : StudyRequest {
    static constexpr const char* command = "compare";
    Names troops; ///< if empty, all the catalogue's
};

struct PriceRequest : StudyRequest {
    static constexpr const char* command = "price";
    std::string anchor;
    std::vector<Axis> axes; ///< other conditions to fit again under
    bool firmness = false;  ///< without axes, fit again under the usual other conditions
    Names hold;             ///< the prices that stay
};

struct BalanceRequest : StudyRequest {
    static constexpr const char* command = "balance";
    std::optional<int> points; ///< of a list
    Names hold;                ///< the prices that stay
};

/// The inputs' lists are the opponents. It has either points to spend, or a list to start from.
struct TuneRequest : StudyRequest {
    static constexpr const char* command = "tune";
    std::string from;
    TuneOptions limits;
};

/// If the inputs name no lists, it is about the shipped ones.
struct ReportRequest : StudyRequest {
    static constexpr const char* command = "report";
    Names hold; ///< the prices that stay
};

/// With two lists it trains the first against the second, and with none for the whole catalogue.
struct TrainRequest : StudyRequest {
    static constexpr const char* command = "train";
    TrainOptions options;
};

/// The inputs' catalogue is the new one. If they name no lists, it is about the shipped ones.
struct DiffRequest : StudyRequest {
    static constexpr const char* command = "diff";
    std::string old; ///< the catalogue before the revision
};

struct PlaytestsRequest : StudyRequest {
    static constexpr const char* command = "playtests";
    std::string file; ///< the sheet of games, which names the lists
};

struct ReplayRequest {
    static constexpr const char* command = "replay";
    InputNames inputs;
    Sampling sampling; ///< the duel's, which decides its dice and its practice
    Count battle = 0;
};

struct OddsRequest {
    InputNames inputs;
    PerSide<std::string> troops; ///< who attacks, and whom
    Attack attack;
    std::vector<float> ranges; ///< in place of the attack's own
};

struct CheckRequest {
    static constexpr const char* command = "check";
    InputNames inputs; ///< what the files are checked against
    Names files;
};

struct RosterRequest {
    static constexpr const char* command = "roster";
    InputNames inputs; ///< what the lists are checked against
    Names lists;
};

struct ExportRequest {
    static constexpr const char* command = "export";
    InputNames inputs;
};

struct ListRequest {
    InputNames inputs;
    std::string topic; ///< one of `list_topics()`, a shipped file's name, or empty for all files
};

struct InitRequest {
    std::string folder;
    const System* system = nullptr; ///< null for the default one
    bool workbook = false;          ///< the catalogue and the lists are sheets of one file
};

struct BenchRequest {
    std::optional<Count> battles; ///< for each case, in place of its own number
};

using Request = std::variant<DuelRequest, MatrixRequest, SweepRequest, CompareRequest, PriceRequest,
                             BalanceRequest, TuneRequest, ReportRequest, TrainRequest, DiffRequest,
                             PlaytestsRequest, ReplayRequest, OddsRequest, CheckRequest,
                             RosterRequest, ExportRequest, ListRequest, InitRequest, BenchRequest>;

} // namespace muster
