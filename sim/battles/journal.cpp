#include "sim/battles/journal.hpp"

#include "scenarios/reader/document/problems.hpp"
#include "scenarios/reader/document/text.hpp"
#include "sim/battles/packing.hpp"
#include "sim/platform/whole_file.hpp"

#include <boost/crc.hpp>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace muster {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view magic = "MusterCheckpoint";
constexpr std::uint64_t format_version = 1;
/// The magic and four words. It lies within one sector, which a disk writes whole.
constexpr std::size_t header_size = magic.size() + 32;

/// CRC-32/BZIP2, which can go on from the checksum of the bytes before.
std::uint32_t checksum_of(std::string_view bytes, std::uint32_t before = 0) {
    constexpr std::uint32_t ones = 0xFFFFFFFF;
    boost::crc_optimal<32, 0x04C11DB7, ones, ones, false, false> crc{~before};
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

std::string header_of(std::uint64_t version, std::uint64_t size, std::uint64_t checksum) {
    const std::string fields =
        std::string(magic) + Packer{}.word(version).word(size).word(checksum).bytes();
    return fields + Packer{}.word(checksum_of(fields)).bytes();
}

} // namespace

std::optional<std::string> Journal::open(bool force) {
    std::error_code ignored;
    if (!fs::exists(path_, ignored)) return std::nullopt;
    if (!fs::is_regular_file(path_, ignored) || is_stream(path_)) refuse("is not an ordinary file");
    lock();
    const std::uint64_t length = fs::file_size(path_);
    const std::string header = read(std::min<std::uint64_t>(length, header_size));
    if (force && !header.starts_with(magic)) return std::nullopt;
    if (length == 0) refuse("is empty");
    if (!magic.starts_with(header.substr(0, magic.size())))
        refuse("is damaged, or is some other kind of file");
    if (length < header_size) refuse("is damaged: it is cut short");

    Unpacker fields{std::string_view(header).substr(magic.size())};
    const std::uint64_t version = fields.word();
    size_ = fields.word();
    const std::uint64_t checksum = fields.word();
    if (header != header_of(version, size_, checksum))
        refuse("is damaged: its header fails its checksum");
    if (version != format_version) {
        refuse(fmt::format("has format {}, and this version of Muster reads format {}", version,
                           format_version));
    }
    if (length - header_size < size_) refuse("is damaged: it is cut short");
    std::string contents = read(size_);
    checksum_ = checksum_of(contents);
    if (checksum_ != checksum) refuse("is damaged: its contents fail their checksum");
    return contents;
}

void Journal::require_unchanged() const {
    std::ifstream file(path_, std::ios::binary);
    if (!file) return;
    std::string header(header_size, '\0');
    file.read(header.data(), header_size);
    if (header == header_of(format_version, size_, checksum_)) return;
    throw std::runtime_error(quoted_path(path_) +
                             " was changed during the run, so it is left as it is");
}

void Journal::append(std::string_view bytes) {
    const int descriptor = fileno(file_.get());
    const std::uint64_t size = size_ + bytes.size();
    const std::uint32_t checksum = checksum_of(bytes, checksum_);
    write_at(header_size + size_, bytes);
    require(ftruncate(descriptor, static_cast<off_t>(header_size + size)) == 0, "write");
    // The header must not reach the disk before the bytes that it vouches for.
    require(fsync(descriptor) == 0, "write");
    write_at(0, header_of(format_version, size, checksum));
    size_ = size;
    checksum_ = checksum;
}

void Journal::replace(std::string_view contents) {
    const std::uint32_t checksum = checksum_of(contents);
    write_whole(path_, header_of(format_version, contents.size(), checksum).append(contents));
    size_ = contents.size();
    checksum_ = checksum;
    lock();
}

void Journal::refuse(const std::string& cause) const {
    throw InputError(Place{},
                     fmt::format("the checkpoint {} {}. It is left as it was. To start afresh, "
                                 "name another file",
                                 quoted_path(path_), cause),
                     Problem::Kind::file_access, {"checkpoint"});
}

void Journal::lock() {
    file_.reset(std::fopen(path_.c_str(), "r+be"));
    require(file_ != nullptr, "open");
    const int descriptor = fileno(file_.get());
    // Any other failure means a file system without locks, as some clusters have.
    const bool held = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    struct stat status {};
    const bool replaced = fstat(descriptor, &status) == 0 && status.st_nlink == 0;
    if (!held && !replaced) return;
    file_.reset();
    refuse("is in use by another run");
}

std::string Journal::read(std::uint64_t size) {
    std::string bytes(size, '\0');
    require(std::fread(bytes.data(), 1, size, file_.get()) == size, "read");
    return bytes;
}

void Journal::write_at(std::uint64_t offset, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written =
            pwrite(fileno(file_.get()), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        require(written > 0, "write");
        bytes.remove_prefix(written);
        offset += written;
    }
}

void Journal::require(bool succeeded, const char* verb) const {
    if (succeeded) return;
    const std::string cause = std::strerror(errno);
    throw std::runtime_error(fmt::format("cannot {} {}: {}", verb, quoted_path(path_), cause));
}

} // namespace muster
