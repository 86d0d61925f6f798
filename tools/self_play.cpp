// Tunes a commander's weights by self-play, and prints them for its file.
//   self_play COMMANDER ROUNDS RATE POOL [KEY...]
// Each line of the pool is a kind of game: `catalogue | scenario | list | list | opponent`. Against
// `self`, two opposite nudges of the weights play each other. Against a named commander, both play
// it on the same dice. Each round moves the weights toward the nudges that scored better.
// Any KEY is held at its value, which suits weights that trade strength for speed.

#include "sim/runner/workers.hpp"
#include "sim/sampling/sampling.hpp"

#include <fmt/core.h>

#include <fstream>
#include <iostream>

namespace muster {
namespace {

constexpr int nudges_a_round = 192;
constexpr int pairs_a_job = 4;
constexpr double nudge_size = 0.3; ///< of a weight's logarithm, or of a share's logit

struct Weight {
    std::string key;
    bool share;
    double level;

    static Weight of(const KeyInfo& info) {
        const bool share = info.allowed == "0 to 1";
        const double value = std::max(std::stod(info.value), 1e-4);
        return {info.key, share, std::log(share ? value / std::max(1 - value, 0.02) : value)};
    }
    double value(double nudge = 0) const {
        const double odds = std::exp(level + nudge * (share ? 2 : 1));
        return share ? odds / (1 + odds) : std::min(odds, 100.0);
    }
};

struct Game {
    Inputs inputs;
    bool against_self;
};

std::vector<Game> read_pool(const std::string& file, const std::string& commander) {
    std::vector<Game> pool;
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        if (line.empty() || line.starts_with('#')) continue;
        const Names cells = split(line, '|');
        const bool self = cells.at(4) == "self";
        const InputNames names{cells[0],
                               {cells[2], cells[3]},
                               {cells[1]},
                               {commander, self ? commander : cells[4]},
                               {}};
        pool.push_back({Inputs{gather(names, std::make_shared<Documents>())}, self});
    }
    if (pool.empty()) throw InputError("there are no games in " + in_quotes(file));
    return pool;
}

class Tuner {
public:
    Tuner(std::vector<Game> pool, Names held) : pool_(std::move(pool)), held_(std::move(held)) {
        for (const KeyInfo& info : pool_[0].inputs.commanders[0]->weights)
            weights_.push_back(Weight::of(info));
    }

    void play_round(int round, double rate) {
        Generator generator{0, static_cast<std::uint64_t>(round), Stream::study};
        std::vector<std::vector<double>> nudges(nudges_a_round);
        std::vector<Job> jobs;
        for (std::vector<double>& nudge : nudges) {
            for (const Weight& weight : weights_) {
                const double size = std::ranges::count(held_, weight.key) > 0 ? 0 : nudge_size;
                nudge.push_back(generator.one_in(2) ? size : -size);
            }
            const Game& game = generator.pick(pool_);
            const std::array nudged{commander(nudge, 1), commander(nudge, -1)};
            const std::uint64_t seed = generator.next();
            for (const int first : {0, 1}) {
                Matchup matchup = game.inputs.matchup(0, 1);
                matchup.commanders[0] = nudged[first];
                if (game.against_self) matchup.commanders[1] = nudged[1 - first];
                jobs.push_back({matchup, seed, {0, pairs_a_job}});
            }
        }
        const std::vector<Tally> tallies = runner_.play(jobs);
        for (std::size_t at = 0; at < nudges.size(); ++at) {
            const double lead =
                score_of(tallies[2 * at]).value - score_of(tallies[2 * at + 1]).value;
            for (std::size_t weight = 0; weight < weights_.size(); ++weight) {
                weights_[weight].level +=
                    rate * lead * nudges[at][weight] / nudge_size / nudges_a_round;
            }
        }
    }

    void print() const {
        for (const Weight& weight : weights_)
            std::cout << fmt::format("{} = {:.3g}\n", weight.key, weight.value());
    }

private:
    std::shared_ptr<const Commander> commander(const std::vector<double>& nudge,
                                               double sign) const {
        Node document = Node::table();
        Node& table = document.add("weights", Node::table());
        for (std::size_t at = 0; at < weights_.size(); ++at) {
            table.add(weights_[at].key, Node::of_number(weights_[at].value(sign * nudge[at])));
        }
        return pool_[0].inputs.sources.system->read_commander(document);
    }

    std::vector<Game> pool_;
    Names held_;
    std::vector<Weight> weights_;
    Runner runner_{{.threads = available_threads()}};
};

} // namespace
} // namespace muster

int main(int count, char** words) try {
    if (count < 5) throw muster::InputError("usage: self_play COMMANDER ROUNDS RATE POOL [KEY...]");
    muster::Tuner tuner{muster::read_pool(words[4], words[1]), {words + 5, words + count}};
    const int rounds = std::stoi(words[2]);
    for (int round = 0; round < rounds; ++round) {
        tuner.play_round(round, std::stod(words[3]) * (1 - 0.8 * round / rounds));
    }
    tuner.print();
} catch (const std::exception& error) {
    std::cerr << "self_play: " << error.what() << '\n';
    return 1;
}
