#include "connectors/native/transport/dialer.h"

#include "engine/model/limits.h"

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace rowscope::native {
namespace {

using asio::ip::tcp;

class TcpStream final : public Stream {
public:
    explicit TcpStream(std::string peer) : m_peer(std::move(peer)) {}

    void connect(const tcp::endpoint& address, const Wait& wait) {
        m_socket.async_connect(address, [this](asio::error_code error) { m_completion = error; });
        complete(wait);
        asio::error_code error = *m_completion;
        if (!error) error = m_socket.non_blocking(true, error);
        if (!error) error = m_socket.set_option(tcp::no_delay(true), error);
        if (!error) error = m_socket.set_option(tcp::socket::keep_alive(true), error);
        if (error) failWith(fmt::format("Cannot connect to {}: {}.", m_peer, error.message()));
    }

    void write(BytesView bytes, const Wait& wait) override {
        while (!bytes.empty()) {
            asio::error_code error;
            bytes.remove_prefix(m_socket.write_some(asio::buffer(bytes), error));
            if (error) awaitOrFail(error, tcp::socket::wait_write, wait);
        }
    }

    Bytes read(std::size_t size, const Wait& wait) override {
        Bytes bytes;
        for (std::size_t filled = 0; filled < size;) {
            if (filled == bytes.size()) bytes.resize(std::min(size, std::max(4 * mebibyte, 2 * filled)));
            asio::error_code error;
            filled += m_socket.read_some(asio::buffer(bytes) + filled, error);
            if (error) awaitOrFail(error, tcp::socket::wait_read, wait);
        }
        return bytes;
    }

    bool isReadable() override {
        char byte = 0;
        asio::error_code error;
        m_socket.receive(asio::buffer(&byte, 1), tcp::socket::message_peek, error);
        return error != asio::error::would_block;
    }

private:
    [[noreturn]] static void failWith(const std::string& message) {
        throw CallError(ErrorKind::Unreachable, message, Remedy::Relocate);
    }

    void awaitOrFail(asio::error_code error, tcp::socket::wait_type readiness, const Wait& wait) {
        if (error == asio::error::eof) failWith(fmt::format("{} closed the connection.", m_peer));
        if (error != asio::error::would_block)
            failWith(fmt::format("The connection to {} broke: {}.", m_peer, error.message()));
        m_socket.async_wait(readiness, [this](asio::error_code result) { m_completion = result; });
        complete(wait); // the next read or write finds any error
    }

    void complete(const Wait& wait) {
        const Instant start = now();
        m_completion.reset();
        m_events.restart();
        const std::stop_callback interrupt(wait.stop, [this] { m_events.stop(); });
        m_events.run_until(wait.next());
        if (m_completion) return;
        throwIfStopped(wait.stop);
        failWith(fmt::format("{} did not answer in {:.1f} s.", m_peer,
                             std::chrono::duration<double>(now() - start).count()));
    }

    std::string m_peer;
    asio::io_context m_events{1};
    tcp::socket m_socket{m_events};
    std::optional<asio::error_code> m_completion;
};

struct Lookup {
    std::mutex mutex;
    std::condition_variable_any finished;
    std::optional<asio::error_code> result;
    std::vector<std::string> addresses;
};

// Nothing can interrupt the system's resolver, so it gets a thread that can be left behind.
std::shared_ptr<Lookup> startLookup(const std::string& host) {
    auto lookup = std::make_shared<Lookup>();
    std::thread([lookup, host] {
        asio::io_context events;
        asio::error_code error;
        const auto found = tcp::resolver(events).resolve(host, "0", tcp::resolver::numeric_service, error);
        const std::scoped_lock lock(lookup->mutex);
        for (const auto& entry : found) lookup->addresses.push_back(entry.endpoint().address().to_string());
        lookup->result = error;
        lookup->finished.notify_all();
    }).detach();
    return lookup;
}

} // namespace

std::vector<std::string> Dialer::resolve(const Endpoint& server, const Wait& wait) const {
    const std::shared_ptr<Lookup> lookup = startLookup(aliasOf(server).host);
    std::unique_lock lock(lookup->mutex);
    lookup->finished.wait_until(lock, wait.stop, wait.next(), [&] { return lookup->result.has_value(); });
    throwIfStopped(wait.stop);
    if (!lookup->addresses.empty()) return lookup->addresses;
    const asio::error_code error = lookup->result.value_or(asio::error::timed_out);
    throw CallError(ErrorKind::Unreachable,
                    fmt::format("The name of {} does not resolve: {}. Check its spelling, or add a host alias for it.",
                                describe(server), error.message()),
                    Remedy::Reconnect);
}

std::unique_ptr<Stream> Dialer::dial(const Endpoint& server, const Wait& wait) const {
    const std::vector<std::string> addresses = resolve(server, wait);
    for (std::size_t i = 0;; ++i) {
        try {
            auto stream = std::make_unique<TcpStream>(describe(server));
            stream->connect({asio::ip::make_address(addresses[i]), aliasOf(server).port}, wait);
            return stream;
        } catch (const CallError&) {
            if (i + 1 == addresses.size()) throw;
        }
    }
}

// An alias that names the port wins over one for the whole host.
Endpoint Dialer::aliasOf(const Endpoint& server) const {
    for (const std::uint16_t port : {server.port, std::uint16_t{0}}) {
        for (const auto& [from, to] : m_aliases) {
            if (from.port == port && upperCase(from.host) == upperCase(server.host))
                return {to.host, to.port == 0 ? server.port : to.port};
        }
    }
    return server;
}

std::string Dialer::describe(const Endpoint& server) const {
    const Endpoint alias = aliasOf(server);
    return alias == server ? server.text() : fmt::format("{} (by its alias {})", server.text(), alias.text());
}

} // namespace rowscope::native
