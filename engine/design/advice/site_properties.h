#pragma once

#include "engine/design/advice/site_advice.h"

#include <array>

namespace rowscope {

struct SiteProperty {
    enum class Kind { Int, Long, Ratio, Switch };

    std::string_view name;
    Kind kind;
    std::string_view fallback; // in HBase 2.6.4, with Hadoop 3.4
};

// Those that the rules read.
namespace site {

using enum SiteProperty::Kind;

inline constexpr SiteProperty handlers{"hbase.regionserver.handler.count", Int, "30"};
inline constexpr SiteProperty queueFactor{"hbase.ipc.server.callqueue.handler.factor", Ratio, "0.1"};
inline constexpr SiteProperty readRatio{"hbase.ipc.server.callqueue.read.ratio", Ratio, "0"};
inline constexpr SiteProperty scanRatio{"hbase.ipc.server.callqueue.scan.ratio", Ratio, "0"};
inline constexpr SiteProperty serverNoDelay{"hbase.ipc.server.tcpnodelay", Switch, "true"};
inline constexpr SiteProperty clientNoDelay{"hbase.ipc.client.tcpnodelay", Switch, "true"};
inline constexpr SiteProperty hadoopServerNoDelay{"ipc.server.tcpnodelay", Switch, "true"};
inline constexpr SiteProperty hadoopClientNoDelay{"ipc.client.tcpnodelay", Switch, "true"};
inline constexpr SiteProperty session{"zookeeper.session.timeout", Int, "90000"};
inline constexpr SiteProperty avoidStaleReads{"dfs.namenode.avoid.read.stale.datanode", Switch, "false"};
inline constexpr SiteProperty avoidStaleWrites{"dfs.namenode.avoid.write.stale.datanode", Switch, "false"};
inline constexpr SiteProperty shortCircuit{"dfs.client.read.shortcircuit", Switch, "false"};
inline constexpr SiteProperty clientResultSize{"hbase.client.scanner.max.result.size", Long, "2097152"};
inline constexpr SiteProperty serverResultSize{"hbase.server.scanner.max.result.size", Long, "104857600"};
inline constexpr SiteProperty pause{"hbase.client.pause", Long, "100"};
inline constexpr SiteProperty retries{"hbase.client.retries.number", Int, "15"};

inline constexpr std::array all{
    handlers,         queueFactor,         readRatio,           scanRatio,        serverNoDelay,
    clientNoDelay,    hadoopServerNoDelay, hadoopClientNoDelay, session,          avoidStaleReads,
    avoidStaleWrites, shortCircuit,        clientResultSize,    serverResultSize, pause,
    retries};

} // namespace site

// A property as a file leaves it.
struct SiteValue {
    std::string name;
    std::string text;
    bool isSet = false;
    std::optional<double> number; // a switch's is 0 or 1; none if Hadoop could not read the text

    SiteValue(const SiteFacts& facts, const SiteProperty& property);

    bool isOn() const { return number == 1; }
    bool isOff() const { return number == 0; }
    // "x is 30", or "x is not set, and its default is 30".
    std::string statement() const;
};

} // namespace rowscope
