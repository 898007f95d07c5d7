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

    std::vector<Column> columns;
    std::size_t marked = 0; ///< the column whose peaks a figure may label

    double centre = 0; ///< a figure adds it to the frequencies
    QString frequencyUnit;
    SettingsRecord origin; ///< which samples were measured
    FigureAxis x;          ///< a picture's range and scale; the labels are filled in
    FigureAxis y;

    double shaftSpeed = 0; ///< in the unit of the frequencies; 0 if there is none

    /// Measures a column for each channel, those of compared files too.
    void add(const Subject& subject, double rate, const SpectrumOptions& options, Job& job);
};

/// Which samples of a signal were measured.
SettingsRecord originOf(const Subject& subject);

QString windowsOf(const SpectrumSheet& sheet);
Report reportOf(const std::shared_ptr<const SpectrumSheet>& sheet);

/// A compared file's rate over that of `own`. Throws Error if they run along different quantities.
double relativeRate(const Subject& other, const Signal& own);
/// How far an envelope's spectrum is worth showing: to a few multiples of its main peaks.
double envelopeReach(const Spectrum& spectrum);

} // namespace phasor
