#include "widgets/design/tones.h"

#include "widgets/theme.h"

#include <QEvent>

#include <array>

namespace rowscope {

QColor colorOf(Tone tone) {
    switch (tone) {
    case Tone::Muted: return colors().muted;
    case Tone::Good: return colors().success;
    case Tone::Caution: return colors().escape;
    case Tone::Bad: return colors().danger;
    case Tone::Plain: break;
    }
    return colors().text;
}

QColor seriesColor(std::size_t index) {
    constexpr std::array<QRgb, 6> onLight{0x3B6EA8, 0xC4650F, 0x38853A, 0x96569A, 0x1B8480, 0x8C6239};
    constexpr std::array<QRgb, 6> onDark{0x7FB0EA, 0xF5A657, 0x7FCB79, 0xD49FD0, 0x62C9C2, 0xCDAA85};
    return (colors().base.lightness() < 128 ? onDark : onLight)[index % onLight.size()];
}

ToneLabel::ToneLabel(const QString& text, Tone tone) {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setMinimumWidth(40);
    say(text, tone);
}

void ToneLabel::say(const QString& text, Tone tone) {
    setText(text);
    m_tone = tone;
    applyTone();
}

void ToneLabel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) applyTone();
    QLabel::changeEvent(event);
}

void ToneLabel::applyTone() {
    if (palette().color(QPalette::WindowText) == colorOf(m_tone)) return;
    QPalette toned;
    toned.setColor(QPalette::WindowText, colorOf(m_tone));
    setPalette(toned);
}

} // namespace rowscope
