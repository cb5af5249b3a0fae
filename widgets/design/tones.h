#pragma once

#include <QLabel>

namespace rowscope {

enum class Tone { Plain, Muted, Good, Caution, Bad };

QColor colorOf(Tone tone);
// One of a few that tell parts or servers apart, and can be read as text in the current theme.
QColor seriesColor(std::size_t index);

// Plain text that wraps, in the colour of a verdict.
class ToneLabel : public QLabel {
public:
    explicit ToneLabel(const QString& text = {}, Tone tone = Tone::Plain);

    void say(const QString& text, Tone tone);

protected:
    void changeEvent(QEvent* event) override;

private:
    void applyTone();

    Tone m_tone = Tone::Plain;
};

} // namespace rowscope
