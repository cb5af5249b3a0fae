#include "app/tables/batch_sender.h"

#include "engine/model/byte_text.h"

namespace rowscope {
namespace {

// Rows that fared alike, and the cause for the first of them.
struct Lot {
    std::vector<BytesView> rows;
    const Error* cause = nullptr;

    std::string names() const {
        constexpr std::size_t mostNamed = 5;
        std::string text = rows.size() == 1 ? "Row " : "Rows ";
        for (std::size_t i = 0; i < std::min(rows.size(), mostNamed); ++i)
            text.append(i == 0 ? "" : ", ") += quote(rows[i]);
        if (rows.size() > mostNamed)
            text += fmt::format(" and {} more, up to {},", rows.size() - mostNamed, quote(rows.back()));
        return text;
    }
};

} // namespace

void BatchSender::send(std::span<const RowMutation> rows, std::string_view verb, const StopToken& stop) {
    throwIfStopped(stop);
    const std::vector<RowOutcome> outcomes = outcomesOf(rows, stop);
    Lot unknown;
    Lot failed;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!outcomes[i].error) continue;
        Lot& lot = outcomes[i].outcome() == Outcome::Unknown ? unknown : failed;
        lot.rows.emplace_back(rows[i].row);
        if (!lot.cause) lot.cause = &*outcomes[i].error;
    }
    m_applied += rows.size() - unknown.rows.size() - failed.rows.size();
    m_inDoubt = unknown.rows.size();

    const Error* cause = unknown.cause ? unknown.cause : failed.cause;
    if (!cause) return;
    std::string message = cause->what();
    if (unknown.cause) message += fmt::format(" {} may or may not have been {}.", unknown.names(), verb);
    if (failed.cause) message += fmt::format(" {} could not be {}.", failed.names(), verb);
    throw Error(cause->kind(), message);
}

std::vector<RowOutcome> BatchSender::outcomesOf(std::span<const RowMutation> rows, const StopToken& stop) {
    try {
        return m_data.mutateRows(m_table, rows, stop);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::OutcomeUnknown) throw;
        return {rows.size(), RowOutcome{error}};
    }
}

} // namespace rowscope
