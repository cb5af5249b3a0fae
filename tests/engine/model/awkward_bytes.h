#pragma once

#include "engine/model/bytes.h"

#include <rapidcheck.h>

namespace rowscope {

// Any bytes, rich in the fragments that text formats trip over.
inline rc::Gen<Bytes> awkwardBytes() {
    using namespace std::string_literals;
    const std::vector<Bytes> fragments{"\\", "x", "\\x", "41", "5C",   "\0"s,      "\n",          "\r", "\t",
                                       " ",  ",", ";",   "|",  ":",    "\"",       "=",           "-",  "@",
                                       "a",  "é", "横",  "😀", "\xFF", "\xE6\xA8", "\xEF\xBB\xBF"};
    const auto anyByte = rc::gen::map(rc::gen::arbitrary<char>(), [](char byte) { return Bytes(1, byte); });
    const auto piece = rc::gen::weightedOneOf<Bytes>({{9, rc::gen::elementOf(fragments)}, {1, anyByte}});
    return rc::gen::map(rc::gen::scale(0.1, rc::gen::container<std::vector<Bytes>>(rc::gen::resize(100, piece))),
                        [](const std::vector<Bytes>& pieces) {
                            Bytes bytes;
                            for (const Bytes& each : pieces) bytes += each;
                            return bytes;
                        });
}

} // namespace rowscope
