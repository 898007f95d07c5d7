#pragma once

#include "app/data/fields.h"
#include "app/data/job.h"
#include "app/measure/signal/trace.h"
#include "app/report/report.h"

namespace phasor {

/// What every measurement says of itself, as its static member `info`.
struct MeasurementInfo {
    const char* key;   ///< its command, and its name in projects
    const char* label; ///< puts it in the Measure and Export menus
    const char* summary;
    unsigned kinds;
    bool isBrief;                   ///< a few numbers to print; otherwise many, with a figure
    const char* findings = nullptr; ///< the JSON key of its findings, if it has any to print
};

/// What is measured: a whole file, or the part of it that the window has chosen.
struct Subject {
    std::shared_ptr<const Data> data;
    std::shared_ptr<const Data> less; ///< a signal that is taken from it
    Stretch stretch;
    std::vector<std::size_t> channels;     ///< the chosen one first; none stands for all
    SettingsRecord origin;                 ///< what else an export should say of it
    std::vector<Subject> others;           ///< other files that it is compared with
    QString fileName;                      ///< of one of those
    std::optional<double> chosenFrequency; ///< of the peak that is picked, in cycles per sample

    const Signal& signal() const { return std::get<Signal>(*data); }
    std::size_t channelCount() const {
        return channels.empty() ? signal().channels.size() : channels.size();
    }
    /// The signal's own index of the subject's channel `index`.
    std::size_t channelAt(std::size_t index) const {
        return channels.empty() ? index : channels[index];
    }
    QString nameAt(std::size_t index) const {
        const QString& name = trace(index).channel().name;
        return fileName.isEmpty()              ? name
               : signal().channels.size() == 1 ? fileName
                                               : fileName + ": " + name;
    }
    Trace trace(std::size_t index) const {
        const Channel& own = signal().channels[channelAt(index)];
        return less ? Trace(own, std::get<Signal>(*less).channels[channelAt(index)]) : Trace(own);
    }
};

} // namespace phasor
