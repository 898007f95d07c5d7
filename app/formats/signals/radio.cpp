#include "app/formats/signals/radio.h"

#include "app/formats/bytes.h"
#include "app/formats/signals/channels.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace phasor {

RadioName::RadioName(const QString& path) {
    const QString name = QFileInfo(path).fileName();
    const auto find = [&](const char* pattern) { return QRegularExpression(pattern).match(name); };
    const auto hertz = [](const QString& number, const QString& prefix) {
        return number.toDouble() * (prefix == "G"   ? 1e9
                                    : prefix == "M" ? 1e6
                                    : prefix == "k" ? 1e3
                                                    : 1);
    };
    rawType = find(R"([._-](c[fsiu](?:8|16|32|64))(?:[._-].*)?\.(?:iq|raw|bin|dat)$)").captured(1);
    if (const auto gqrx = find(R"(^gqrx_\d+_\d+_(\d+)_(\d+)_fc\.raw$)"); gqrx.hasMatch())
        std::tie(rawType, centre, rate) =
            std::tuple("cf32", gqrx.captured(1).toDouble(), gqrx.captured(2).toDouble());
    if (const auto rtl = find(R"(_(\d+(?:\.\d+)?)M(?:Hz)?_(\d+(?:\.\d+)?)k(?:sps)?\.c[fsu]\d+$)");
        rtl.hasMatch())
        std::tie(centre, rate) =
            std::pair(hertz(rtl.captured(1), "M"), hertz(rtl.captured(2), "k"));
    if (const auto wav =
            find(R"(^(?:SDRSharp|HDSDR|SDRuno|baseband)_(?:.*_)?(\d+)([kM]?)Hz(?!_AF))");
        wav.hasMatch() && !name.contains("_AF"))
        std::tie(centre, saysIq) = std::pair(hertz(wav.captured(1), wav.captured(2)), true);
    saysIq |= name.endsWith("_IQ.wav");
    if (!(rate > 0))
        rate.reset();
}

void takeAsRadio(const Input& wav, Signal& signal, Progress& progress) {
    const RadioName name(wav.path());
    const std::string_view bytes = wav.bytes();
    std::string_view chunk;
    for (std::size_t at = 12; wav.has("WAVE", 8) && at + 8 <= bytes.size() && chunk.empty();
         at += 8 + (loadAs<quint32>(&bytes[at + 4]) + std::size_t{1}) / 2 * 2)
        if (wav.has("auxi", at))
            chunk = bytes.substr(at + 8, loadAs<quint32>(&bytes[at + 4]));
    if (signal.channels.size() != 2 || (chunk.empty() && !name.saysIq))
        return;
    joinIAndQ(signal);
    progress.assume("channels", Text::tr("a radio's two channels are I and Q"));
    // SDR Console writes XML in UTF-16, and the others two times and then the frequency.
    const QString xml = toQString(chunk.substr(0, 8192)).remove(QChar(0));
    const double stated =
        xml.contains("<?xml")
            ? QRegularExpression(R"(RadioCenterFreq="(\d+))").match(xml).captured(1).toDouble()
        : chunk.size() >= 36 ? loadAs<quint32>(&chunk[32])
                             : 0;
    signal.centre = stated > 0 ? stated : name.centre;
}

} // namespace phasor
