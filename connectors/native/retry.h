#pragma once

#include "connectors/native/native_connection.h"
#include "connectors/native/transport/rpc_client.h"

namespace rowscope::native {

// The attempts at one piece of work.
class Retry {
public:
    Retry(const RpcClient& rpc, const ClusterPatience& patience, StopToken stop)
        : m_rpc(rpc), m_patience(patience), m_stop(std::move(stop)) {}

    const StopToken& stop() const { return m_stop; }
    Wait wait() const { return wait(m_patience.silence); }
    Wait wait(Duration silence) const;

    // Pauses before another attempt. If none could help it throws `error`, and if the time is up a plain Error, which
    // no enclosing Retry takes up again.
    void after(const CallError& error);
    // Some of the work got done, so the rest has its time anew.
    void progressed() { m_failingSince.reset(); }

    template <typename Attempt>
    auto run(Attempt attempt) {
        for (;;) {
            try {
                return attempt();
            } catch (const CallError& error) {
                after(error);
            }
        }
    }

private:
    const RpcClient& m_rpc;
    const ClusterPatience& m_patience;
    StopToken m_stop;
    Instant m_start = now();
    std::optional<Instant> m_failingSince;
    int m_reconnects = 0;
    Backoff m_backoff{std::chrono::seconds(1)};
};

} // namespace rowscope::native
