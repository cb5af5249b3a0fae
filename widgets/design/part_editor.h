#pragma once

#include "engine/design/key_recipe.h"

#include <QFrame>

#include <functional>
#include <memory>

class QComboBox;

namespace rowscope {

struct Sample;

// One part of a key as a line of controls: its fields, then each function that is applied to them, inmost first.
class PartEditor : public QFrame {
    Q_OBJECT
public:
    explicit PartEditor(QWidget* parent = nullptr);

    // The sample, which may be null, gives the fields to choose from.
    void setPart(const KeyPart& part, const std::shared_ptr<const Sample>& sample);

signals:
    void edited(const rowscope::KeyPart& part);
    void refused(const QString& reason);
    void stepRequested(int places);
    void closeRequested();

private:
    struct Step {
        KeyPart::Kind kind = KeyPart::Kind::Column;
        std::int64_t number = 0;
    };

    KeyPart partUpTo(std::size_t steps) const;
    std::vector<KeyPart::Kind> kindsFor(std::size_t step) const;
    void setKind(std::size_t step, KeyPart::Kind kind);
    void resetNumber(std::size_t step);
    void change(const std::function<void()>& how, bool rebuilds = true);

    void rebuild();
    void addField(std::size_t input);
    void addStep(std::size_t step);
    void addNumber(std::size_t step);
    void addPeriod(std::size_t step, const QString& name);
    void addLiteral();
    void addLink(const QString& text, const QString& tip, const std::function<void()>& how);
    QComboBox* addChoice(const QString& name);

    std::shared_ptr<const Sample> m_sample;
    std::vector<KeyPart> m_inputs;
    std::vector<Step> m_steps; // never empty once it has a part; a lone Column leaves the field as it is
    Bytes m_literal = "#";
    QWidget* m_controls;
};

} // namespace rowscope
