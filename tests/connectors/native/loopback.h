#pragma once

#include "connectors/cluster_address.h"
#include "engine/model/bytes.h"
#include "engine/model/error.h"

#include <functional>
#include <list>
#include <thread>

namespace rowscope {

class LoopbackSocket {
public:
    explicit LoopbackSocket(int descriptor) : m_descriptor(descriptor) {}
    LoopbackSocket(const LoopbackSocket&) = delete;
    LoopbackSocket& operator=(const LoopbackSocket&) = delete;
    ~LoopbackSocket();

    int descriptor() const { return m_descriptor; }
    // These give less at the end of the stream, and after a stop.
    Bytes readSome(const StopToken& stop) const;
    Bytes read(std::size_t size, const StopToken& stop) const;
    void write(BytesView bytes) const;

private:
    Bytes readUpTo(std::size_t size, const StopToken& stop) const;

    int m_descriptor;
};

// A free port of 127.0.0.1. Each connection is served on a thread of its own, and closed when that returns.
class LoopbackServer {
public:
    using Serve = std::function<void(const LoopbackSocket&, const StopToken&)>;

    // Without `serve` the port is held, but refuses connections.
    explicit LoopbackServer(Serve serve = {});

    const Endpoint& endpoint() const { return m_endpoint; }

private:
    void accept(const StopToken& stop);

    Serve m_serve;
    LoopbackSocket m_listener;
    Endpoint m_endpoint;
    std::list<std::jthread> m_connections;
    std::jthread m_acceptor;
};

enum class Direction { ToServer, ToClient };

// Passes a connection on to a loopback port, and cuts it, dropping the bytes in hand, when `passes` says no.
using Passes = std::function<bool(Direction, BytesView)>;
LoopbackServer::Serve proxyTo(std::uint16_t port, Passes passes);

} // namespace rowscope
