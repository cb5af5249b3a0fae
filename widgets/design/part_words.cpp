#include "widgets/design/part_words.h"

#include "widgets/text.h"

#include <QCoreApplication>
#include <QStringList>

namespace rowscope {
namespace {

using enum KeyPart::Kind;

struct Words {
    Q_DECLARE_TR_FUNCTIONS(PartWords)

public:
    static std::pair<QString, QString> of(KeyPart::Kind kind) {
        const QString integer = tr("A whole number or a numeric id, in few bytes that sort as the numbers do.");
        switch (kind) {
        case Column: return {tr("Text"), tr("The field's text as it is.")};
        case Literal: return {tr("Literal"), tr("The same bytes in every key, such as a separator.")};
        case Pad: return {tr("Fixed width"), tr("Text filled up with zero bytes, so that the next part lines up.")};
        case ZeroPad: return {tr("Leading zeros"), tr("A whole number as readable text that sorts as numbers do.")};
        case Int8: return {tr("Integer, 8 bits"), integer};
        case Int16: return {tr("Integer, 16 bits"), integer};
        case Int32: return {tr("Integer, 32 bits"), integer};
        case Int64: return {tr("Integer, 64 bits"), integer};
        case Time: return {tr("Time"), tr("A time, oldest first. It can be rounded down to a period.")};
        case Offset: return {tr("Time offset"), tr("The time since the start of a period, such as the hour.")};
        case ReverseTime: return {tr("Reverse time"), tr("A time, newest first.")};
        case Reverse: return {tr("Reverse bytes"), tr("Puts the end that changes fastest first.")};
        case ReverseDomain: return {tr("Reverse domain"), tr("Keeps the hosts of one domain together.")};
        case Md5: return {tr("MD5"), tr("A digest of fixed width. It spreads rows, and gives up their order.")};
        case Hex: return {tr("Hex"), tr("Bytes as readable hex digits, at twice the length.")};
        case Bucket: return {tr("Hash bucket"), tr("Spreads writes by a field. A reader who knows it can still get.")};
        case Mod: return {tr("Modulo bucket"), tr("Spreads writes by the remainder of a number or a time.")};
        case Salt: break;
        }
        return {tr("Salt"), tr("Spreads writes at random. Every read must then ask each bucket.")};
    }

    static QString arguments(const KeyPart& part) {
        QStringList inputs;
        for (const KeyPart& each : part.input) inputs += each.kind == Column ? readable(each.value) : toQt(each.text());
        QString input = inputs.join(" + ");
        const QString number = QString::number(part.number);
        switch (part.kind) {
        case Column: return readable(part.value);
        case Literal: return toQt(part.text());
        case Pad: return tr("%1, %2 wide").arg(input, number);
        case ZeroPad: return tr("%1, %2 digits").arg(input, number);
        case Time: return part.number == 0 ? input : tr("%1, by %2").arg(input, toQt(formatPeriod(part.number)));
        case Offset: return tr("%1, within %2").arg(input, toQt(formatPeriod(part.number)));
        case Bucket:
        case Mod: return tr("%1 buckets of %2").arg(number, input);
        case Salt: return tr("%1 buckets").arg(number);
        default: return input;
        }
    }

    static QString width(const KeyPart& part) {
        if (!part.width()) return tr("width varies");
        QString bytes = countText(*part.width(), tr("byte"), tr("bytes"));
        if (part.kind == ReverseTime) return tr("%1, newest first").arg(bytes);
        return part.kind == Time ? tr("%1, oldest first").arg(bytes) : bytes;
    }
};

} // namespace

QString titleOf(KeyPart::Kind kind) {
    return Words::of(kind).first;
}

QString purposeOf(KeyPart::Kind kind) {
    return Words::of(kind).second;
}

QString argumentsOf(const KeyPart& part) {
    return Words::arguments(part);
}

QString widthOf(const KeyPart& part) {
    return Words::width(part);
}

} // namespace rowscope
