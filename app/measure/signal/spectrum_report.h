#pragma once

#include "app/measure/signal/spectrum.h"
#include "app/measure/subject.h"

namespace phasor {

Report spectrumReport(const Subject& subject, const SpectrumOptions& options, Job& job);

/// Spectra that were already measured, with the same options.
struct SpectrumSheet {
    struct Column {
        QString name;
        QString unit; ///< of the samples
        Spectrum spectrum;
        QColor colour; ///< in a picture; the next of the palette when invalid
    };

    std::vector<Column> columns; ///< only a picture can hold spectra on different grids
    double centre = 0;           ///< a figure adds it to the frequencies
    QString frequencyUnit;
    SettingsRecord origin; ///< which samples were measured
    FigureAxis x;          ///< a picture's range and scale; the labels are filled in
    FigureAxis y;

    /// Measures a column for each channel.
    void add(const Subject& subject, double rate, const SpectrumOptions& options, Job& job);
};

/// Which samples of a signal were measured.
SettingsRecord originOf(const Subject& subject);

QString windowsOf(const SpectrumSheet& sheet);
Report reportOf(const std::shared_ptr<const SpectrumSheet>& sheet);

} // namespace phasor
