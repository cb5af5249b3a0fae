#pragma once

#include "engine/model/scan_request.h"
#include "widgets/scan/value_offer.h"

#include <QWidget>

#include <functional>

class QLabel;

namespace rowscope {

class FieldBox;
struct KeyRecipe;

// In the order of the grid's key columns, and then those that only a bucket reads.
std::vector<std::string> fieldsInKeyOrder(const KeyRecipe& recipe);

// Such as "host is 'web-1', ts from '2026-03-14' (UTC)".
QString describe(const FieldSearch& search);

// A box for each field of a rowkey recipe.
class FieldBar : public QWidget {
    Q_OBJECT
public:
    using OfferedValues = std::function<ValueOffer(const std::string& field)>;

    explicit FieldBar(OfferedValues offered);

    // Its recipe must be valid.
    void setSearch(const FieldSearch& search);
    // Throws for a bad escape.
    FieldSearch search() const;
    // In place of that field's, if it has one.
    void setCondition(const FieldSearch::Condition& condition);
    // Times that are in the boxes keep their zone.
    void preferLocalTimes(bool local);
    void offerAgain();
    void setNote(const QString& note);
    void focusFirst();

signals:
    void submitted();

private:
    void build();
    bool holdsATime() const;
    void showZone();

    OfferedValues m_offered;
    QWidget* m_lines;
    QLabel* m_note;
    std::vector<FieldBox*> m_boxes;
    std::string m_recipe;
    bool m_prefersLocal = false;
    bool m_isLocal = false;
};

} // namespace rowscope
