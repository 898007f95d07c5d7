#include "app/cli/commands.h"
#include "gpu/device.h"

#include <QJsonArray>

namespace phasor::cli {
namespace {

class EnginesCommand : public Command {
public:
    std::vector<Option> options() override { return {jsonFlag(m_json)}; }

    void run(Context& context) override {
        gpu::Device& device = context.job.device;
        QJsonArray rows;
        for (const gpu::EngineStatus& status : device.engines()) {
            const QString name = gpu::engineName(status.engine).data();
            const QString renderer = QString::fromStdString(status.renderer);
            const QString reason = QString::fromStdString(status.reason);
            QJsonObject row{
                {"name", name}, {"available", status.available}, {"renderer", renderer}};
            if (!status.available)
                row["reason"] = reason;
            rows.append(row);
            if (!m_json)
                print(name.leftJustified(10) +
                      (status.available ? renderer : Text::tr("not available: %1", reason)));
        }
        const QString automatic = gpu::engineName(device.liveEngine()).data();
        if (m_json)
            printJson({{"engines", rows}, {"auto", automatic}});
        else
            print(QString("auto").leftJustified(10) +
                  Text::tr("%1, for a large live job", automatic));
    }

private:
    bool m_json = false;
};

} // namespace

CommandEntry enginesCommand() {
    return {"engines", "Say which engines work here, and on what",
            std::make_shared<EnginesCommand>()};
}

} // namespace phasor::cli
