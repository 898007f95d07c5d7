#include "ui/workspaces/signal/player.h"

#include <QAudioDevice>
#include <QAudioSink>
#include <QMediaDevices>

namespace phasor {
namespace {

constexpr int feedMilliseconds = 25;
constexpr qint64 bufferMicroseconds = 200000;

} // namespace

Player::Player(SignalModel& model) : QObject(&model), m_model(model) {
    m_timer.setInterval(feedMilliseconds);
    connect(&m_timer, &QTimer::timeout, this, &Player::feed);
    connect(&model, &SignalModel::curvesChanged, this, &Player::followCurves);
    connect(&model, &SignalModel::signalChanged, this, &Player::stop);
}

Player::~Player() = default;

void Player::toggle() {
    if (isPlaying())
        stop();
    else
        start();
}

void Player::warn(const QString& text) {
    m_model.workspace().notices().post({.text = text, .topic = "sound"});
}

void Player::start() {
    if (!m_model.front())
        return;
    const QAudioDevice device = QMediaDevices::defaultAudioOutput();
    if (device.isNull()) {
        warn(tr("There is no sound output to play on. Export the result as WAV to hear it "
                "elsewhere."));
        return;
    }
    m_format = device.preferredFormat();
    m_format.setSampleFormat(QAudioFormat::Int16);
    m_format.setChannelConfig(QAudioFormat::ChannelConfigStereo);
    m_sink = std::make_unique<QAudioSink>(device, m_format);
    m_sink->setBufferSize(m_format.bytesForDuration(bufferMicroseconds));
    m_output = m_sink->start();
    const Stretch stretch = m_model.stretch();
    m_first = m_next = m_model.settings().selection ? static_cast<double>(stretch.begin) : m_start;
    m_end = static_cast<double>(stretch.end);
    followCurves();
    const Signal& signal = m_model.signal();
    if (audibleRate(signal) != signal.rate)
        emit m_model.workspace().announced(
            Text::tr("Playing at %1 samples a second, as the signal's own rate cannot be heard.",
                     audibleRate(signal)));
    m_timer.start();
    emit playingChanged();
    feed();
}

void Player::stop() {
    m_timer.stop();
    m_output = nullptr;
    m_sink.reset();
    m_stream.reset();
    m_traces = nullptr;
    emit playingChanged();
    emit moved();
}

void Player::setStart(double sample) {
    m_start =
        std::clamp(std::round(sample), 0.0, static_cast<double>(m_model.signal().length() - 1));
    if (isPlaying()) {
        m_first = m_next = m_start;
        m_end = static_cast<double>(m_model.signal().length());
    }
    emit moved();
}

double Player::position() const {
    if (!isPlaying())
        return m_start;
    const auto waiting = static_cast<double>(
        m_format.durationForBytes(static_cast<qint32>(m_sink->bufferSize() - m_sink->bytesFree())));
    return std::clamp(m_next - waiting * 1e-6 * audibleRate(m_model.signal()), m_first,
                      std::max(m_first, m_end));
}

void Player::followCurves() {
    if (!isPlaying() || !m_model.front() || !m_model.original())
        return;
    m_traces = m_model.front();
    const Signal& signal = m_model.signal();
    std::vector<Voice> voices;
    for (const std::size_t c : m_model.settings().visible)
        voices.push_back(
            voiceOf(m_traces->trace(c), signal.audioFormat != 0 && !signal.channels[c].filed,
                    m_model.original()->envelope(c).extremes(), m_traces->envelope(c).extremes()));
    m_stream.emplace(std::move(voices), audibleRate(signal) / m_format.sampleRate(),
                     m_format.channelCount());
}

void Player::feed() {
    const bool broken =
        m_output == nullptr ||
        QList{QAudio::OpenError, QAudio::IOError, QAudio::FatalError}.contains(m_sink->error());
    if (broken)
        warn(tr("The sound output stopped working."));
    // Silence follows the end until the device has played all that came before it.
    const double rate = audibleRate(m_model.signal());
    if (broken || !m_stream || m_next > m_end + 1.5e-6 * bufferMicroseconds * rate) {
        stop();
        return;
    }
    const double step = rate / m_format.sampleRate();
    const auto room =
        static_cast<std::size_t>(m_format.framesForBytes(static_cast<qint32>(m_sink->bytesFree())));
    const auto left = static_cast<std::size_t>(std::max(0.0, std::ceil((m_end - m_next) / step)));
    std::vector<float> frames(room * m_format.channelCount());
    m_stream->render(m_next,
                     std::span(frames).first(std::min(room, left) * m_format.channelCount()));
    std::vector<std::int16_t> words(frames.size());
    std::ranges::transform(frames, words.begin(), [](float value) {
        return static_cast<std::int16_t>(std::lround(value * 32767));
    });
    const qint64 written =
        words.empty()
            ? 0
            : m_output->write(reinterpret_cast<const char*>(words.data()), std::ssize(words) * 2);
    m_next += step * m_format.framesForBytes(static_cast<qint32>(std::max<qint64>(written, 0)));
    emit moved();
}

} // namespace phasor
