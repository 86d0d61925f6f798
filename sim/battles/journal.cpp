#include "sim/battles/journal.hpp"

#include "scenarios/reader/document/problems.hpp"
#include "scenarios/reader/document/text.hpp"
#include "sim/battles/packing.hpp"

#include <boost/crc.hpp>
#include <fmt/core.h>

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
    if (!fs::is_regular_file(path_, ignored) || platform::is_stream(path_))
        refuse("is not an ordinary file");
    lock();
    const std::uint64_t length = fs::file_size(path_);
    const std::string header = file_->read(0, std::min<std::uint64_t>(length, header_size));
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
    std::string contents = file_->read(header_size, size_);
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
    const std::uint64_t size = size_ + bytes.size();
    const std::uint32_t checksum = checksum_of(bytes, checksum_);
    file_->write(header_size + size_, bytes);

    // The header must not reach the disk before the bytes that it vouches for.
    file_->commit(header_size + size);
    file_->write(0, header_of(format_version, size, checksum));
    size_ = size;
    checksum_ = checksum;
}

void Journal::replace(std::string_view contents) {
    const std::uint32_t checksum = checksum_of(contents);
    platform::write_whole(path_,
                          header_of(format_version, contents.size(), checksum).append(contents));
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
    if (file_.emplace(path_).is_ours()) return;
    file_.reset();
    refuse("is in use by another run");
}

} // namespace muster
