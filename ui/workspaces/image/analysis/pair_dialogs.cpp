#include "ui/workspaces/image/analysis/image_analysis.h"

#include "app/data/numbers.h"
#include "app/formats/read.h"
#include "app/measure/image/combine.h"
#include "app/measure/image/shift.h"
#include "app/pipeline/pipeline.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/panels/controls.h"
#include "ui/panels/field_form.h"
#include "ui/workspaces/workspace.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QStyle>

namespace phasor {
namespace {

/// Gives an image on the worker. It holds values only, so it may outlive any window.
using ImageLoader = std::function<Image(Job&)>;

ImageLoader resultOf(const Document& document) {
    return [source = document.source(), recipe = document.recipe()](Job& job) {
        return std::get<Image>(applyRecipe(recipe, source->data, job));
    };
}

/// Works on a tab's result and a second image. Closing it cancels its jobs.
class PairDialog : public QDialog {
public:
    PairDialog(Workspace& workspace, const QString& title, const QString& purpose)
        : QDialog(&workspace), m_workspace(workspace),
          m_lane(new JobLane(workspace.worker(), title, this)) {
        setWindowTitle(title);
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(440);
        m_status->setMinimumHeight(2 * fontMetrics().lineSpacing());
        auto* layout = new QVBoxLayout(this);
        layout->setSpacing(10);
        layout->addWidget(noteLabel(purpose));
        layout->addLayout(m_form);
        layout->addWidget(m_status);
        layout->addWidget(m_buttons);
        addPicker();
        connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(this, &QDialog::finished, m_lane, &JobLane::cancel);
        connect(m_lane, &JobLane::failed, this,
                [this](const QString& message) { setStatus(message, "error"); });
        connect(m_lane, &JobLane::interrupted, m_status, &QLabel::clear);
        connect(m_lane, &JobLane::succeeded, this,
                [this](const QStringList& warnings) { setStatus(warnings.join('\n')); });
    }

    void findShift() {
        auto* answer = new QLineEdit;
        answer->setReadOnly(true);
        answer->setAccessibleName(tr("Shift"));
        m_form->addRow(tr("&Shift"), answer);
        QLabel* match = plainLabel();
        match->setToolTip(
            tr("How alike their detail is where they overlap: 1 for the same, 0 for unrelated"));
        m_form->addRow(tr("Match"), match);
        whenChosen([this, answer, match] {
            answer->clear();
            match->clear();
            run(phasor::findShift, [this, answer, match](const ImageShift& shift) {
                answer->setText(describeShift(shift, m_workspace.document().image()));
                match->setText(roundedNumber(shift.match, 2));
            });
        });
    }

    void combine(bool correlate) {
        m_options.correlate = correlate;
        m_form->addRow(new FieldForm(walkOf(m_options), std::as_const(m_workspace.document())));
        QPushButton* button =
            m_buttons->addButton(tr("&Open Result"), QDialogButtonBox::AcceptRole);
        button->setDefault(true);
        button->setEnabled(false);
        whenChosen([button] { button->setEnabled(true); });
        const QString title = Text::tr(correlate ? "%1, correlated" : "%1, convolved",
                                       m_workspace.document().title());
        connect(button, &QPushButton::clicked, this, [this, title] {
            const auto make = [options = m_options](const Image& a, const Image& b, Job& job) {
                return Source{.data = combineImages(a, b, options, job), .warnings = job.warnings};
            };
            run(make, [this, title](const Source& source) {
                accept();
                emit m_workspace.openRequested(source, title);
            });
        });
    }

private:
    void addPicker() {
        m_picker =
            choiceBox(tr("Second image"), tr("An open tab, with its steps applied, or a file"), {},
                      [this](int index) { choose(index); });
        m_picker->setPlaceholderText(tr("Choose…"));
        m_picker->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_form->addRow(tr("Second &image"), m_picker);
        for (const Workspace* other : m_workspace.window()->findChildren<Workspace*>())
            if (other != &m_workspace && other->document().kind() == Kind::Image)
                offer(other->document().title(), resultOf(other->document()));
        offer(tr("This image itself"), resultOf(m_workspace.document()));
        m_picker->addItem(tr("A file…"));
        m_picker->setCurrentIndex(m_chosen = m_loaders.size() == 2 ? 0 : -1);
    }

    void offer(const QString& name, const ImageLoader& loader) {
        m_picker->insertItem(static_cast<int>(m_loaders.size()), name);
        m_loaders.push_back(loader);
    }

    void choose(int index) {
        m_chosen = index < std::ssize(m_loaders) ? index : m_chosen;
        m_picker->setCurrentIndex(m_chosen);
        if (m_chosen == index)
            return m_onChoice();
        askForFile(this, tr("Choose an Image"), openFileFilter(),
                   [this, index](const QString& path) {
                       offer(QFileInfo(path).fileName(),
                             [path](Job& job) { return readImage(path, job); });
                       choose(index);
                   });
    }

    void whenChosen(std::function<void()> act) {
        m_onChoice = std::move(act);
        if (m_chosen >= 0)
            m_onChoice();
        open();
    }

    template <class Work, class Done>
    void run(Work work, Done done) {
        setStatus(tr("Working…"));
        m_lane->run([work, a = resultOf(m_workspace.document()),
                     b = m_loaders[m_chosen]](Job& job) { return work(a(job), b(job), job); },
                    done);
    }

    void setStatus(const QString& text, const char* role = "faint") {
        m_status->setText(text.left(1).toUpper() + text.mid(1));
        m_status->setProperty("role", role);
        m_status->style()->polish(m_status);
    }

    Workspace& m_workspace;
    JobLane* m_lane;
    QFormLayout* m_form = new QFormLayout;
    QLabel* m_status = noteLabel();
    QDialogButtonBox* m_buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QComboBox* m_picker = nullptr;
    std::vector<ImageLoader> m_loaders;
    int m_chosen = -1;
    std::function<void()> m_onChoice;
    CombineOptions m_options;
};

} // namespace

void addPairCommands(Workspace& workspace) {
    const auto add = [&workspace](const QString& name, const QString& purpose,
                                  const std::function<void(PairDialog*)>& start) {
        workspace.addMenuCommand({{}, name + u'…', {}, purpose}, [=, &workspace] {
            start(new PairDialog(workspace, QString(name).remove('&'), purpose));
        });
    };
    add(Text::tr("&Find Shift"),
        Text::tr("Measures how far a second image is moved from this one, to the right (dx) and "
                 "down (dy)."),
        &PairDialog::findShift);
    add(Text::tr("Con&volve"),
        Text::tr(
            "Spreads each pixel of this image into the shape of a second one, as a blur does."),
        [](PairDialog* dialog) { dialog->combine(false); });
    add(Text::tr("C&orrelate"),
        Text::tr("Slides a second image over this one. The result is brightest where they match."),
        [](PairDialog* dialog) { dialog->combine(true); });
}

} // namespace phasor
