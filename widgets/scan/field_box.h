#pragma once

#include "engine/design/key_decoder.h"
#include "engine/model/scan_request.h"
#include "widgets/scan/value_offer.h"

#include <QWidget>

#include <functional>

class QComboBox;
class QLabel;

namespace rowscope {

// What one field of a key must be: a value, a start or a range. Its lists offer values to the mouse.
class FieldBox : public QWidget {
    Q_OBJECT
public:
    FieldBox(std::string field, FieldKind kind, const std::function<ValueOffer()>& offeredValues);

    const std::string& field() const { return m_field; }
    bool holdsATime() const;
    // None while it is empty. Throws for a bad escape.
    std::optional<FieldSearch::Condition> condition() const;
    void setCondition(const FieldSearch::Condition& condition);
    void showZone(bool isLocal);
    void offerAgain();
    void selectValue();

signals:
    void submitted();

private:
    FieldSearch::Condition::Test test() const;
    Bytes bytesIn(const QComboBox& box) const;
    void showTest();

    std::string m_field;
    FieldKind m_kind;
    QLabel* m_zone;
    QComboBox* m_test;
    QComboBox* m_value;
    QLabel* m_beforeTitle;
    QComboBox* m_before;
};

} // namespace rowscope
