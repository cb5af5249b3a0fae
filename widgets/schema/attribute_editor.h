#pragma once

#include "engine/model/schema.h"

#include <QWidget>

class QBoxLayout;

namespace rowscope {

class BytesEdit;

// Any number of names with values.
class AttributeEditor : public QWidget {
    Q_OBJECT
public:
    AttributeEditor(const Attributes& attributes, const QString& addText, QWidget* parent = nullptr);

    // Throws for a name that is missing or repeated.
    Attributes attributes() const;

signals:
    void changed();

private:
    struct Line {
        BytesEdit* name;
        BytesEdit* value;
    };

    BytesEdit* addLine(std::string_view name, std::string_view value);

    QBoxLayout* m_layout;
    std::vector<Line> m_lines;
};

} // namespace rowscope
