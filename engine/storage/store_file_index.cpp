#include "engine/storage/store_file_index.h"

#include "engine/model/error.h"

#include <algorithm>

namespace rowscope {
namespace {

constexpr BytesView magic = "RSCELLS\n";
constexpr std::size_t footerSize = sizeof(std::uint64_t) + sizeof(storeFileVersion) + magic.size();

void putExtent(Bytes& out, FrameExtent extent) {
    putVarint(out, extent.offset);
    putVarint(out, extent.size);
}

FrameExtent readExtent(ByteReader& in) {
    return {in.varint(), in.varint()};
}

// The catalog holds the same facts. Here they let a file describe itself, and give away one that was swapped.
Bytes summaryOf(const StoreFileInfo& info) {
    Bytes summary;
    putVarint(summary, info.cellCount);
    putSized(summary, info.firstRow);
    putSized(summary, info.lastRow);
    for (const Timestamp time : {info.oldest, info.newest, info.oldestPut}) putVarint(summary, time);
    putVarint(summary, info.lastSequence);
    return summary;
}

} // namespace

void StoreFileIndexBuilder::addBlock(const CellKey& lastKey, FrameExtent extent) {
    m_keys.append(m_blocks, {lastKey});
    putExtent(m_blocks, extent);
    putVarint(m_blocks, m_filterCount);
}

void StoreFileIndexBuilder::addBloomFilter(FrameExtent extent) {
    putExtent(m_filters, extent);
    ++m_filterCount;
}

void StoreFileIndexBuilder::finish(Bytes& out, std::uint64_t offset, const StoreFileInfo& info, BloomType bloom) const {
    Bytes index;
    putSized(index, summaryOf(info));
    putVarint(index, static_cast<std::uint64_t>(bloom));
    putSized(index, m_filters);
    index += m_blocks;
    appendFrame(out, offset, index, Codec::None);
    putFixed(out, offset);
    putFixed(out, storeFileVersion);
    out += magic;
}

IndexedFile::IndexedFile(FileSystem& fileSystem, Path path, const StoreFileInfo& expected)
    : m_path(std::move(path)), m_file(fileSystem.openForReading(m_path)), m_index(read(readFooter(expected.byteSize))) {
    ByteReader in(m_index);
    if (in.sized() != summaryOf(expected)) failDamaged(m_path.string(), "it is not the file that the catalog lists");
    m_bloomType = static_cast<BloomType>(in.varint());
    for (ByteReader filters(in.sized()); !filters.atEnd();) m_filters.push_back(readExtent(filters));
    for (CellDecoder keys; !in.atEnd();) m_blocks.push_back({keys.read(in).key, readExtent(in), in.varint()});
}

std::size_t IndexedFile::blockFor(const CellKey& key) const {
    const auto endsBefore = [&key](const Block& block) { return compare(block.lastKey, key) < 0; };
    return std::ranges::partition_point(m_blocks, endsBefore) - m_blocks.begin();
}

FrameExtent IndexedFile::readFooter(std::uint64_t expectedSize) const {
    const std::uint64_t size = m_file->size();
    if (size != expectedSize)
        failDamaged(m_path.string(), fmt::format("it has {} bytes, and was written with {}", size, expectedSize));
    const std::uint64_t footerOffset = size - footerSize;
    const Bytes footer = m_file->readAt(footerOffset, footerSize);
    ByteReader in(footer);
    const auto indexOffset = in.fixed<std::uint64_t>();
    const auto version = in.fixed<std::uint32_t>();
    if (in.take(magic.size()) != magic) failDamaged(m_path.string(), "it does not end as a store file does");
    requireKnownVersion(m_path.string(), version, storeFileVersion);
    if (indexOffset >= footerOffset) failDamaged(m_path.string(), "its footer points past its end");
    return {indexOffset, footerOffset - indexOffset};
}

} // namespace rowscope
