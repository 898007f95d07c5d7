#include "ui/views/unit_ticker.h"

#include "app/data/numbers.h"

namespace phasor {
namespace {

class DateTicker : public QCPAxisTickerDateTime {
public:
    DateTicker(QCPAxis* axis, double epoch, double secondsPerUnit)
        : m_axis(axis), m_epoch(epoch), m_secondsPerUnit(secondsPerUnit) {
        setDateTimeSpec(Qt::UTC);
    }

    void generate(const QCPRange& plotted, const QLocale&, QChar, int, QVector<double>& ticks,
                  QVector<double>* subTicks, QVector<QString>* labels) override {
        const QCPRange range = plotted * m_secondsPerUnit + m_epoch;
        setTickCount(std::clamp(m_axis->parentPlot()->width() / 130, 2, 10));
        const double days = getTickStep(range) / 86400;
        setDateTimeFormat(days > 360             ? "yyyy"
                          : days > 27            ? "yyyy-MM"
                          : days >= 1            ? "yyyy-MM-dd"
                          : range.size() > 86400 ? "MM-dd HH:mm"
                          : days * 1440 >= 1     ? "HH:mm"
                          : days * 86400 >= 1    ? "HH:mm:ss"
                                                 : "HH:mm:ss.zzz");
        QCPAxisTicker::generate(range, QLocale::c(), 'g', 6, ticks, nullptr, labels);
        m_axis->setLabel(days >= 1
                             ? QObject::tr("Date")
                             : QObject::tr("Time, from %1")
                                   .arg(keyToDateTime(range.lower).toUTC().toString("yyyy-MM-dd")));
        for (double& tick : ticks)
            tick = (tick - m_epoch) / m_secondsPerUnit;
        if (subTicks != nullptr)
            subTicks->clear();
    }

private:
    QCPAxis* m_axis;
    double m_epoch;
    double m_secondsPerUnit;
};

class UnitTicker : public QCPAxisTicker {
public:
    UnitTicker(QCPAxis* axis, QString quantity, QString unit, bool logarithmic, double factor,
               double offset)
        : m_axis(axis), m_quantity(std::move(quantity)), m_unit(std::move(unit)),
          m_logarithmic(logarithmic), m_factor(factor), m_offset(offset) {
        setTickStepStrategy(tssReadability);
    }

    void generate(const QCPRange& plotted, const QLocale&, QChar, int, QVector<double>& ticks,
                  QVector<double>* subTicks, QVector<QString>* labels) override {
        const QCPRange range = plotted * m_factor + m_offset;
        const bool horizontal = m_axis->orientation() == Qt::Horizontal;
        const int room =
            horizontal ? m_axis->parentPlot()->width() / 110 : m_axis->parentPlot()->height() / 60;
        setTickCount(std::clamp(room, 2, 10));
        const bool decades = m_logarithmic && range.lower > 0 && range.upper > 10 * range.lower;
        const SiScale scale =
            decades ? SiScale{1, m_unit}
                    : siScale(std::max(std::abs(range.lower), std::abs(range.upper)), m_unit);
        m_axis->setLabel(scale.unit.isEmpty() ? m_quantity : m_quantity + " (" + scale.unit + ')');
        if (decades)
            ticks = decadeTicks(range);
        else
            QCPAxisTicker::generate(range, QLocale::c(), 'g', 6, ticks, nullptr, nullptr);
        if (subTicks != nullptr)
            subTicks->clear();
        if (labels != nullptr)
            labels->clear();
        for (double& tick : ticks) {
            const SiScale own = decades ? siScale(tick, m_unit) : scale;
            const double value =
                std::abs(tick) < range.size() * 1e-9 && !decades ? 0 : tick / own.factor;
            if (labels != nullptr)
                *labels << roundedNumber(value, 11) +
                               (decades ? own.unit.chopped(m_unit.size()) : QString());
            tick = (tick - m_offset) / m_factor;
        }
    }

private:
    QVector<double> decadeTicks(const QCPRange& range) const {
        const auto first = static_cast<int>(std::floor(std::log10(range.lower)));
        const auto last = static_cast<int>(std::floor(std::log10(range.upper)));
        const double span = std::log10(range.upper / range.lower);
        const int stride = std::max(1, static_cast<int>(span / tickCount()));
        QVector<double> ticks;
        for (int decade = first; decade <= last; ++decade)
            for (const int multiple : {1, 2, 5}) {
                const double tick = multiple * std::pow(10.0, decade);
                const bool fits = multiple == 1 ? decade % stride == 0 : span * 2 <= tickCount();
                if (fits && range.contains(tick))
                    ticks << tick;
            }
        return ticks;
    }

    QCPAxis* m_axis;
    QString m_quantity;
    QString m_unit;
    bool m_logarithmic;
    double m_factor;
    double m_offset;
};

} // namespace

void setUnitTicker(QCPAxis* axis, const QString& quantity, const QString& unit, bool logarithmic,
                   double factor, double offset) {
    axis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis->setTicker(
        QSharedPointer<UnitTicker>::create(axis, quantity, unit, logarithmic, factor, offset));
    axis->setNumberFormat("g");
}

void setDateTicker(QCPAxis* axis, double epoch, double secondsPerUnit) {
    axis->setTicker(QSharedPointer<DateTicker>::create(axis, epoch, secondsPerUnit));
}

} // namespace phasor
