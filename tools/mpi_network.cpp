#include "tools/muster/program.hpp"

#include <mpi.h>

#include <list>
#include <stdexcept>

namespace muster::cli {
namespace {

/// No call's result is checked, because MPI's default on any error is to end the job.
class MpiNetwork final : public Network {
public:
    MpiNetwork() {
        int granted = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
        if (granted < MPI_THREAD_FUNNELED)
            throw std::runtime_error("this MPI library does not allow threads");
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &size_);
    }
    MpiNetwork(const MpiNetwork&) = delete;
    MpiNetwork& operator=(const MpiNetwork&) = delete;
    ~MpiNetwork() override { MPI_Finalize(); }

    int rank() const override { return rank_; }
    int size() const override { return size_; }

    void send(int to, std::string bytes) override {
        PendingSend& sent = leaving_.emplace_back(PendingSend{std::move(bytes)});
        MPI_Isend(sent.bytes.data(), static_cast<int>(sent.bytes.size()), MPI_BYTE, to, 0,
                  MPI_COMM_WORLD, &sent.request);
    }

    void flush() override {
        for (PendingSend& sent : leaving_) MPI_Wait(&sent.request, MPI_STATUS_IGNORE);
        leaving_.clear();
    }

    std::optional<Packet> poll() override {
        leaving_.remove_if([](PendingSend& sent) {
            int gone = 0;
            MPI_Test(&sent.request, &gone, MPI_STATUS_IGNORE);
            return gone != 0;
        });
        int found = 0;
        MPI_Status status;
        // Open MPI's probe checks its queue before it reads the network, so a message that has
        // just arrived shows only in a second probe.
        for (int tries = 0; tries < 2 && found == 0; ++tries)
            MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &status);
        if (found == 0) return std::nullopt;
        int length = 0;
        MPI_Get_count(&status, MPI_BYTE, &length);
        Packet packet{status.MPI_SOURCE, std::string(length, '\0')};
        MPI_Recv(packet.bytes.data(), length, MPI_BYTE, packet.from, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
        return packet;
    }

private:
    struct PendingSend {
        std::string bytes;
        MPI_Request request = MPI_REQUEST_NULL;
    };

    int rank_ = 0;
    int size_ = 1;
    std::list<PendingSend> leaving_;
};

} // namespace

std::unique_ptr<Network> join_mpi_ranks() { return std::make_unique<MpiNetwork>(); }

} // namespace muster::cli
