#pragma once

#include "engine/design/sample_keys.h"

#include <memory>

namespace rowscope {

// Rowkeys along a line from 0 to 1, with a histogram of the sample over it.
class KeyAxis {
public:
    enum class Scale {
        ByteValue, // a key is a fraction with a digit for each byte, so that gaps between keys show
        SampleOrder, // each row of the sample takes equal room, so that crowded keys come apart
    };

    struct Bin {
        Bytes start; // its least key
        std::uint64_t count = 0; // of rows; in sample order, where those are equal, of writes
    };

    // Spans the sample, which may be null, and the split keys. Without rows the scale is always ByteValue.
    KeyAxis(Scale scale, std::shared_ptr<const SampleKeys> keys, const std::vector<Bytes>& splitKeys);

    Scale scale() const { return m_scale; }
    const Bytes& prefix() const { return m_prefix; } // of every key on it
    const std::vector<Bin>& bins() const { return m_bins; } // equally wide, and at least one

    double positionOf(BytesView key) const;
    // A short key no further than `tolerance` from there, if there is one. Never empty.
    Bytes keyAt(double position, double tolerance) const;

private:
    void spanBytes(const std::vector<Bytes>& splitKeys);
    void spanRows();
    std::size_t rowCount() const { return m_keys ? m_keys->rowCount() : 0; }
    std::uint64_t numberOf(BytesView key) const;
    Bytes keyOf(std::uint64_t number) const;

    Scale m_scale;
    std::shared_ptr<const SampleKeys> m_keys;
    Bytes m_prefix;
    std::uint64_t m_low = 0; // as numberOf counts
    std::uint64_t m_width = 1;
    std::vector<Bin> m_bins;
};

} // namespace rowscope
