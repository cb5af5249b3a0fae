#pragma once

#include "engine/model/value_type.h"

#include <QColor>
#include <QRect>
#include <QString>

class QPainter;

namespace rowscope {

// A key or a value on one line.
struct ValueLook {
    enum class Kind { Loading, Absent, Empty, Value };

    Kind kind = Kind::Loading;
    QString text;
    QString note; // in a tag after the text, where it cannot be taken for data
    bool hasEscapes = false;
    bool alignRight = false;

    // `start` is the value, or the first part of one that is `size` bytes long.
    static ValueLook of(BytesView start, std::size_t size, ValueType type, TimeStyle style);
    static ValueLook ofBytes(BytesView bytes);
    static ValueLook ofText(QString text) { return {Kind::Value, std::move(text)}; }

    int width() const;
};

void paintValue(QPainter& painter, QRect area, const ValueLook& look, const QColor& color, bool struckOut = false);

// A small outlined tag at one end of `area`, which shrinks to leave it out.
void paintTag(QPainter& painter, QRect& area, const QString& text, Qt::Alignment end, const QColor& color);

} // namespace rowscope
