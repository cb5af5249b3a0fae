#pragma once

#include "engine/design/forecast.h"
#include "widgets/design/tones.h"

namespace rowscope {

// A line for each query, with what it costs under the key and under each candidate.
class ReadCostTable : public QWidget {
    Q_OBJECT
public:
    explicit ReadCostTable(QWidget* parent = nullptr);

    // The forecast must be of a design with these queries.
    void setCosts(const std::vector<NamedQuery>& queries, const Forecast& forecast);

signals:
    void editRequested(std::size_t query);
    void removeRequested(std::size_t query);

private:
    void rebuild(std::size_t queries, std::size_t keys);

    std::vector<std::vector<ToneLabel*>> m_lines; // the titles first, and in each line the query first
};

} // namespace rowscope
