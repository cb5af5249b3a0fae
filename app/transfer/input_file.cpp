#include "app/transfer/input_file.h"

#include "engine/model/byte_text.h"
#include "engine/model/limits.h"

#include <fstream>

namespace rowscope {
namespace {

constexpr std::size_t blockBytes = 256 * kibibyte;

[[noreturn]] void failToRead(const std::filesystem::path& path, std::error_code error) {
    fail(error == std::errc::no_such_file_or_directory ? ErrorKind::NotFound : ErrorKind::Io, "Cannot read {}: {}.",
         readableBytes(path.string()), error.message());
}

} // namespace

InputFile::InputFile(const std::filesystem::path& path, const std::filesystem::path& name)
    : m_path(path), m_name(readableBytes(name.string())) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (error) failToRead(path, error);
    if (is_directory(status)) refuse("{} is a folder. Choose a file in it.", readableBytes(path.string()));
    if (!is_regular_file(status)) {
        refuse("{} is a pipe or a device. An import reads its file twice, to check it before it writes, so save the "
               "data to a file first.",
               readableBytes(path.string()));
    }
    m_size = file_size(path, error);
    m_modified = last_write_time(path, error);
    if (error) failToRead(path, error);
}

Bytes InputFile::block(std::size_t index) {
    Bytes bytes(blockBytes, '\0');
    std::ifstream stream(m_path, std::ios::binary);
    if (!stream) failToRead(m_path, {errno, std::generic_category()});
    stream.seekg(static_cast<std::streamoff>(index * blockBytes));
    stream.read(bytes.data(), blockBytes);
    if (stream.bad()) failToRead(m_path, {errno, std::generic_category()});
    bytes.resize(stream.gcount());

    const std::uint64_t hash = hashBytes(bytes);
    if (index == m_blockHashes.size()) m_blockHashes.push_back(hash);
    if (m_blockHashes.at(index) != hash) failChanged();
    return bytes;
}

void InputFile::verifyUnchanged() const {
    std::error_code gone; // then the size differs too
    if (file_size(m_path, gone) != m_size || last_write_time(m_path, gone) != m_modified) failChanged();
}

void InputFile::failChanged() const {
    fail(ErrorKind::Conflict, "{} changed during the import. Import it again once nothing is writing to it.", m_name);
}

} // namespace rowscope
