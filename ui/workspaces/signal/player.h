#pragma once

#include "app/pipeline/signal/audio_stream.h"
#include "ui/workspaces/signal/signal_model.h"

#include <QAudioFormat>
#include <QTimer>

class QAudioSink;

namespace phasor {

/// Plays the curves in front, over the selection, and follows changes to them as it goes.
/// It touches no sound device until it is started.
class Player : public QObject {
    Q_OBJECT

public:
    explicit Player(SignalModel& model);
    ~Player() override;

    bool isPlaying() const { return m_sink != nullptr; }
    void toggle();
    /// Where playing starts when nothing is selected, as a sample. It jumps there if it is playing.
    void setStart(double sample);
    /// The sample being heard, or the one that playing will start from.
    double position() const;

signals:
    void moved();
    void playingChanged();

private:
    void start();
    void stop();
    void followCurves();
    void feed();
    void warn(const QString& text);

    SignalModel& m_model;
    QTimer m_timer;
    QAudioFormat m_format;
    std::unique_ptr<QAudioSink> m_sink;
    QIODevice* m_output = nullptr;
    SharedTraces m_traces; ///< what the stream reads
    std::optional<AudioStream> m_stream;
    double m_start = 0;
    double m_first = 0;
    double m_next = 0;
    double m_end = 0;
};

} // namespace phasor
