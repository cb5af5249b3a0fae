#include "tests/connectors/native/loopback.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <vector>

namespace rowscope {
namespace {

int newSocket() {
    const int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const int on = 1;
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    return descriptor;
}

sockaddr_in loopbackAddress(std::uint16_t port) {
    return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}

// Null after a stop.
const LoopbackSocket* firstReadable(const std::vector<const LoopbackSocket*>& sockets, const StopToken& stop) {
    std::vector<pollfd> polled;
    polled.reserve(sockets.size());
    for (const LoopbackSocket* each : sockets) polled.push_back({each->descriptor(), POLLIN});
    while (!stop.stop_requested()) {
        if (poll(polled.data(), polled.size(), 10) <= 0) continue;
        for (std::size_t i = 0; i < polled.size(); ++i) {
            if (polled[i].revents != 0) return sockets[i];
        }
    }
    return nullptr;
}

} // namespace

LoopbackSocket::~LoopbackSocket() {
    close(m_descriptor);
}

Bytes LoopbackSocket::readSome(const StopToken& stop) const {
    return readUpTo(65'536, stop);
}

Bytes LoopbackSocket::read(std::size_t size, const StopToken& stop) const {
    Bytes bytes;
    while (bytes.size() < size) {
        const Bytes more = readUpTo(size - bytes.size(), stop);
        if (more.empty()) break;
        bytes += more;
    }
    return bytes;
}

void LoopbackSocket::write(BytesView bytes) const {
    send(m_descriptor, std::to_address(bytes.begin()), bytes.size(), MSG_NOSIGNAL);
}

Bytes LoopbackSocket::readUpTo(std::size_t size, const StopToken& stop) const {
    if (!firstReadable({this}, stop)) return {};
    Bytes bytes(size, '\0');
    bytes.resize(std::max<ssize_t>(recv(m_descriptor, bytes.data(), size, 0), 0));
    return bytes;
}

LoopbackServer::LoopbackServer(Serve serve) : m_serve(std::move(serve)), m_listener(newSocket()) {
    sockaddr_in address = loopbackAddress(0);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(m_listener.descriptor(), generic, size) != 0 || getsockname(m_listener.descriptor(), generic, &size) != 0)
        fail(ErrorKind::Io, "There is no free port.");
    m_endpoint = {"127.0.0.1", ntohs(address.sin_port)};
    if (!m_serve) return;
    listen(m_listener.descriptor(), SOMAXCONN);
    m_acceptor = std::jthread([this](const StopToken& stop) { accept(stop); });
}

void LoopbackServer::accept(const StopToken& stop) {
    while (firstReadable({&m_listener}, stop)) {
        const int descriptor = accept4(m_listener.descriptor(), nullptr, nullptr, SOCK_CLOEXEC);
        m_connections.emplace_back([this, descriptor, stop] { m_serve(LoopbackSocket(descriptor), stop); });
    }
}

LoopbackServer::Serve proxyTo(std::uint16_t port, Passes passes) {
    return [port, passes = std::move(passes)](const LoopbackSocket& client, const StopToken& stop) {
        const LoopbackSocket server(newSocket());
        const sockaddr_in address = loopbackAddress(port);
        if (connect(server.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) return;
        while (const LoopbackSocket* from = firstReadable({&client, &server}, stop)) {
            const Bytes bytes = from->readSome(stop);
            const bool isRequest = from == &client;
            if (bytes.empty() || !passes(isRequest ? Direction::ToServer : Direction::ToClient, bytes)) return;
            (isRequest ? server : client).write(bytes);
        }
    };
}

} // namespace rowscope
