#include "connectors/open/site_file.h"

#include "connectors/open/hadoop_settings.h"
#include "engine/model/byte_text.h"
#include "engine/model/error.h"

#include <ranges>

namespace rowscope {
namespace {

// Going on without these would talk to the cluster in a way that its owner has ruled out.
void refuseSecurity(const HadoopSettings& settings) {
    const auto is = [&settings](const char* name, std::string_view value) {
        return upperCase(settings.get(name)) == value;
    };
    if (const std::string method = settings.get("hbase.security.authentication", "simple");
        upperCase(method) != "SIMPLE") {
        fail(ErrorKind::Unsupported,
             "It sets hbase.security.authentication to {}. Rowscope cannot use Kerberos yet, only simple "
             "authentication.",
             quote(method));
    }
    const auto refuseTls = [](std::string_view name) {
        fail(ErrorKind::Unsupported, "It asks for TLS with {}, which Rowscope cannot do yet.", name);
    };
    for (const char* name :
         {"hbase.client.netty.tls.enabled", "hbase.zookeeper.property.client.secure", "zookeeper.client.secure"}) {
        if (is(name, "TRUE")) refuseTls(name);
    }
    if (is("hbase.server.netty.tls.enabled", "TRUE") && is("hbase.server.netty.tls.supportplaintext", "FALSE"))
        refuseTls("hbase.server.netty.tls.enabled");
}

std::uint16_t portIn(const HadoopSettings& settings, const std::string& name, std::uint16_t fallback) {
    const std::string text = settings.get(name, std::to_string(fallback));
    const std::uint16_t port = parseNumber<std::uint16_t>(text).value_or(0);
    if (port == 0) refuse("{} must be a number from 1 to 65535, not {}.", name, quote(text));
    return port;
}

std::vector<Endpoint> hostsIn(const HadoopSettings& settings, const std::string& name, std::uint16_t port) {
    const std::string list = settings.get(name);
    std::vector<Endpoint> hosts;
    for (const auto part : std::views::split(list, ',')) {
        const std::string_view host = trimmed({part.begin(), part.end()});
        try {
            if (!host.empty()) hosts.push_back(Endpoint::parse(host, port));
        } catch (const Error& error) {
            refuse("In {}: {}", name, error.what());
        }
    }
    return hosts;
}

ClusterAddress throughZooKeeper(const HadoopSettings& settings) {
    ClusterAddress address{.parentZnode = settings.get("zookeeper.znode.parent", "/hbase")};
    if (!address.parentZnode.starts_with('/'))
        refuse("zookeeper.znode.parent must start with '/', but it is {}.", quote(address.parentZnode));
    const std::uint16_t port = portIn(settings, "hbase.zookeeper.property.clientPort", 2181);
    // A cluster may keep a second ZooKeeper for its clients.
    address.hosts = hostsIn(settings, "hbase.client.zookeeper.quorum",
                            portIn(settings, "hbase.client.zookeeper.property.clientPort", port));
    if (address.hosts.empty()) address.hosts = hostsIn(settings, "hbase.zookeeper.quorum", port);
    return address;
}

ClusterAddress throughRpc(const HadoopSettings& settings, std::initializer_list<const char*> names) {
    ClusterAddress address{ClusterAddress::Registry::Rpc};
    const std::uint16_t port = portIn(settings, "hbase.master.port", 16'000);
    for (const char* name : names) {
        if (address.hosts.empty()) address.hosts = hostsIn(settings, name, port);
    }
    return address;
}

ClusterAddress addressIn(const HadoopSettings& settings) {
    constexpr const char* bootstrap = "hbase.client.bootstrap.servers";
    const std::string registry = settings.get("hbase.client.registry.impl");
    const bool asksMasters = registry.ends_with("MasterRegistry");
    if (asksMasters || registry.ends_with("RpcConnectionRegistry")) {
        ClusterAddress address = asksMasters
                                     ? throughRpc(settings, {"hbase.masters", "hbase.master.hostname"})
                                     : throughRpc(settings, {bootstrap, "hbase.masters", "hbase.master.hostname"});
        if (address.hosts.empty())
            refuse("It chooses the RPC registry, but names no server. Set {}.",
                   asksMasters ? "hbase.masters" : bootstrap);
        return address;
    }
    if (!registry.empty() && !registry.ends_with("ZKConnectionRegistry") && !registry.ends_with("ZKAsyncRegistry"))
        fail(ErrorKind::Unsupported, "It chooses the registry {}, which Rowscope does not know.", quote(registry));

    ClusterAddress address = throughZooKeeper(settings);
    // HBase 3 needs no setting to use the RPC registry.
    if (address.hosts.empty() && registry.empty()) address = throughRpc(settings, {bootstrap, "hbase.masters"});
    if (address.hosts.empty()) {
        refuse("It names no cluster: hbase.zookeeper.quorum is not set. For an HBase on this computer, give the "
               "target hbase+zk://localhost:2181/hbase.");
    }
    return address;
}

} // namespace

ClusterAddress readSiteFile(const std::filesystem::path& file) {
    try {
        const HadoopSettings settings(
            file, "Choose the file that names the cluster, or give a target such as hbase+zk://HOST:2181/hbase.");
        refuseSecurity(settings);
        // Through its URL, which is the form that is saved.
        return ClusterAddress::parse(addressIn(settings).url());
    } catch (const Error& error) {
        fail(error.kind(), "{}: {}", file.string(), error.what());
    }
}

} // namespace rowscope
