#include "app/formats/bytes.h"
#include "tests/app/io/support.h"

#include <QStringEncoder>

#include <numbers>
#include <random>

namespace phasor::test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

std::vector<double> valuesOf(const Source& source, std::size_t channel = 0) {
    const Signal& signal = std::get<Signal>(source.data);
    std::vector<double> values;
    for (std::size_t i = 0; i < signal.length(); ++i)
        values.push_back(signal.channels.at(channel).value(i));
    return values;
}

double rateOf(const Source& source) {
    return std::get<Signal>(source.data).rate.value_or(0);
}

std::string warningsOf(const Source& source) {
    return source.warnings.join('\n').toStdString();
}

TEST(Tables, ReadRightlyAndSayWhatTheyAssume) {
    struct Case {
        const char* text;
        double rate; // 0 for none
        std::vector<double> values;
        const char* warning = "";
        ReadOptions options = {};
    };
    const Case cases[] = {
        {"Model,X1\nRecord "
         "Length,3\nGain,2\nOffset,0\n\nTIME,CH1\n-1.0e-06,4\n0.0e+00,5\n1.0e-06,7\n",
         1e6,
         {4, 5, 7}},
        {"X,CH1,Start,Increment,\nSequence,Volt,-1e-3,1e-6\n0,4,\n1,2,\n2,7,\n", 1e6, {4, 2, 7}},
        {"1\n2\n1\n-1\n1.5\n", 0, {1, 2, 1, -1, 1.5}},
        {"1\n2\n3\n4\n", 0, {1, 2, 3, 4}},
        {"t;U\n0;0,5\n0,1;0,75\n0,2;-0,25\n", 10, {0.5, 0.75, -0.25}},
        {"\xef\xbb\xbft [ms]|U\r0|1\r2|5\r\r4|3", 500, {1, 5, 3}},
        {"0,5 1,25\n1,0 −2,5\n1,5 3\n", 2, {1.25, -2.5, 3}, "time in seconds"},
        {"t (s);U\n0;1.234,5\n1;2.000,25\n2;17,5\n", 1, {1234.5, 2000.25, 17.5}},
        {"t (s),U\n0,\"1,234.5\"\n1,(2.5)\n2,3-\n", 1, {1234.5, -2.5, -3}},
        {"t (s),U,note\n0,1,\"a,\nb\"\n1,5,c\n2,3,d\n", 1, {1, 5, 3}},
        {"t (s),U\n0,1 # first\n# pause\n1,5\n2,3\n", 1, {1, 5, 3}},
        {"t (s),U\n0,1\n1,\n2,3\n3,#N/A\n4,7\n", 1, {1, 2, 3, 5, 7}, "2 of the 5 values"},
        {"t (s),U\n0,1\n1,about 9\n2,3\n3,4\n", 1, {1, 2, 3, 4}, "line 3: 'about 9'"},
        {"t (s),U\n0,1\n1,-999\n2,3\n3,2\n", 1, {1, 2, 3, 2}, "-999 in 'U'"},
        {"t (s),U,I\n0,1,1\n1,5,1\n2,3,1\n3,4", 1, {1, 5, 3}, "line 5: '3,4'"},
        {"t (s),U\n0,0\n1,1\n2,2\n4,4\n5,9\n", 1, {0, 1, 2, 3, 4, 9}, "1 of 6 samples"},
        {"t (s),U\n0,0\n0.7,7\n2.13,21.3\n3,30\n", 1, {0, 10, 20, 30}, "unevenly spaced"},
        {"t (s),U\n0,1\n2,3\n1,5\n3,4\n4,2\n5,0\n", 1, {1, 5, 3, 4, 2, 0}, "sorted"},
        {"time,U\n0,1\n10,5\n20,3\n", 0.1, {1, 5, 3}, "names no unit"},
        {"Date,U\n01/02/2024,1\n02/02/2024,5\n03/02/2024,3\n",
         1 / 86400.0,
         {1, 5, 3},
         "could be month, day"},
        {"time,U\n10:01,1\n10:02,5\n10:03,3\n", 1 / 60.0, {1, 5, 3}, "hours and minutes"},
        {"t (s);U\n0;1,250\n1;5,500\n2;3,125\n", 1, {1.25, 5.5, 3.125}, "--decimal-mark ."},
        {"12,5\n11,25\n13,5\n", 0, {12, 11, 13}, "two columns"},
        {"12,5\n11,25\n13,5\n", 0, {12.5, 11.25, 13.5}, "", {.decimalMark = ","}},
        {"Sample rate,50\nt (s),U\n0,1\n1,5\n2,3\n", 1, {1, 5, 3}, "the header says"},
        {"when,U\n1st 2024,1\n2nd 2024,5\n3rd 2024,3\n", 0, {1, 5, 3}, "'when' was left out"},
        {"; Samplerate: 1 MHz\nD0,D1\n0,1\n1,1\n1,0\n", 1e6, {0, 1, 1}},
        {"Sample Rate,10 ms\nU\n1\n5\n3\n", 100, {1, 5, 3}},
        {"CH1 (V),CH2 (V)\n0.1,1\n0.2,5\n0.3,3\n", 0, {0.1, 0.2, 0.3}},
        {"a,b\n0,1\n1,1\n2,1\n\nt (s),U,I\n0,1,1\n1,5,1\n2,3,1\n", 1, {1, 5, 3}, "line 2 ('0,1')"},
        {"time,U\n1700000000.0,0\n1700000000.3125,1.25\n1700000002.0,8\n1700000003.0,12\n",
         1,
         {0, 4, 8, 12},
         "unevenly"},
        {"t (s),U\n0,007\n1,042\n2,005\n", 1, {7, 42, 5}},
        {"Baud rate: 9600\nU\n1\n5\n3\n", 0, {1, 5, 3}},
        {"time,U\n0,1\n10,5\n20,3\n", 100, {1, 5, 3}, "", {.rate = 100}},
        {"a,b (ms)\n7,0\n3,2\n4,4\n", 500, {7, 3, 4}, "", {.axisColumn = "2"}},
        {"t,U\n0,1\n0.5,5\n1,3\n", 0, {0, 0.5, 1}, "", {.axisColumn = "none"}},
        {"t,a,b\n0,1,2\n0.5,5,6\n1,3,1\n", 2, {2, 6, 1}, "", {.channels = {"2"}}},
        {"t,x,y\n0,1,2\n0.5,5,6\n1,3,1\n", 2, {1, 5, 3}, "", {.kind = Kind::Signal}},
        {"t (s),a,t (s),b\n0,1,0,7\n1,5,2,9\n2,3,,\n3,4,,\n", 1, {1, 5, 3, 4}, "--channel: b"},
        {"t (s),a,t (s),b\n0,1,0,7\n1,5,2,9\n2,3,,\n3,4,,\n", 0.5, {7, 9}, "", {.channels = {"b"}}},
    };
    for (const Case& test : cases) {
        SCOPED_TRACE(test.text);
        const Source source = readContent(test.text, test.options);
        EXPECT_NEAR(rateOf(source), test.rate, 1e-9 * test.rate);
        EXPECT_THAT(valuesOf(source), Pointwise(DoubleNear(1e-9), test.values));
        EXPECT_THAT(warningsOf(source), HasSubstr(test.warning));
        EXPECT_EQ(source.warnings.isEmpty(), *test.warning == 0) << warningsOf(source);
    }
}

TEST(Tables, MissingRowsDoNotMoveAPeak) {
    QByteArray text = "t,U\n";
    const auto sine = [](int i) { return std::sin(0.2 * std::numbers::pi * i); };
    for (int i = 0; i < 10'000; ++i)
        if (i % 10 != 9)
            text += QByteArray::number(i / 1e3) + ',' + QByteArray::number(sine(i)) + '\n';
    const Source source = readContent(text);
    EXPECT_EQ(rateOf(source), 1000);
    EXPECT_THAT(warningsOf(source), HasSubstr("gaps"));
    ASSERT_EQ(valuesOf(source).size(), 9999U);
    EXPECT_NEAR(valuesOf(source)[9992], sine(9992), 1e-5);
}

TEST(Tables, RoundedStampsAreToldFromJitter) {
    std::mt19937 random(1);
    for (const double rate : {3.0, 128.0, 360.0, 44100.0, 48000.0})
        for (const double jitter : {0.0, 0.3}) {
            const int decimals = static_cast<int>(std::log10(rate)) + 2;
            QByteArray text = "time (s),U\n";
            std::vector<double> values;
            for (int i = 0; i < 2000; ++i) {
                const double time =
                    (i + std::uniform_real_distribution(-jitter, jitter)(random)) / rate;
                values.push_back(static_cast<double>(random() % 100));
                text += QByteArray::number(time, 'f', decimals) + ',' +
                        QByteArray::number(values.back()) + '\n';
            }
            const Source source = readContent(text);
            EXPECT_NEAR(rateOf(source), rate, (jitter == 0 ? 1e-5 : 1e-3) * rate);
            EXPECT_EQ(valuesOf(source) == values, jitter == 0) << rate;
            EXPECT_EQ(source.warnings.join(' ').contains("unevenly"), jitter > 0) << rate;
        }
}

TEST(Tables, AnySpellingGivesTheSameSignal) {
    std::mt19937 random(2);
    const auto pick = [&](const QStringList& choices) {
        return choices[static_cast<int>(random() % choices.size())];
    };
    for (int trial = 0; trial < 200; ++trial) {
        const QString separator = pick({",", ", ", ";", "\t", "   ", "|"});
        const QString mark = separator.startsWith(',') ? "." : pick({".", ","});
        const QString quote = pick({"", "", "\""});
        const QString end = pick({"", separator}) + pick({"\n", "\r\n", "\r"});
        const auto line = [&](const QStringList& cells) {
            return quote + cells.join(quote + separator + quote) + quote + end;
        };
        QString text = pick({"", "# run 7, 12 May\n", "Title\n\n", "Gain: 2.5\nOperator: A, B\n"});
        text += random() % 2 == 0 ? line({"Time (ms)", "U (µV)"})
                                  : line({"Time", "U"}) + line({"ms", "µV"});
        const char form = random() % 2 == 0 ? 'e' : 'f';
        std::vector<double> values(3 + random() % 40);
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = static_cast<double>(random() % 20'000) / 100 - 100;
            text += line(QStringList{QString::number(static_cast<double>(i) / 4, form, 4),
                                     QString::number(values[i], form, 4)}
                             .replaceInStrings(".", mark));
        }
        SCOPED_TRACE(text.toStdString());
        const QStringConverter::Encoding encodings[] = {
            QStringConverter::Utf8, QStringConverter::Latin1, QStringConverter::Utf16LE,
            QStringConverter::Utf16BE};
        QStringEncoder encode(encodings[trial % 4], trial % 8 < 4
                                                        ? QStringConverter::Flag::WriteBom
                                                        : QStringConverter::Flag::Default);
        const Source source = readContent(encode(text));
        EXPECT_EQ(rateOf(source), 4000);
        EXPECT_EQ(std::get<Signal>(source.data).channels[0].unit, "µV");
        EXPECT_EQ(warningsOf(source), "");
        ASSERT_THAT(valuesOf(source), Pointwise(DoubleNear(1e-9), values));
    }
}

TEST(Tables, AMatrixOpensAsAnImage) {
    const Image image = std::get<Image>(readContent("1 2 3\n4 5 6\n", {.kind = Kind::Image}).data);
    EXPECT_EQ(std::pair(image.width, image.height), std::pair(3, 2));
    EXPECT_EQ(image.value(0, 1), 4);
    EXPECT_EQ(readContent((QByteArray("7\t").repeated(40) + '\n').repeated(40)).kind(),
              Kind::Image);
}

TEST(StrokeFiles, KeepPressureAndTime) {
    for (
        const char* text :
        {"x,y,pressure,time (ms)\n1,2,0.25,10\n3,4,1,30\n",
         R"(<ink><traceFormat><channel name="X"/><channel name="Y"/><channel name="F" max="400"/>)"
         R"(<channel name="T"/></traceFormat><trace>1 2 100 10, 3 4 400 30</trace></ink>)",
         R"(<Gesture><Point X="1" Y="2" T="10" Pressure=".25"/><Point X="3" Y="4" T="30" Pressure="1"/></Gesture>)"})
        EXPECT_EQ(std::get<Strokes>(readContent(text).data),
                  (Strokes{{{{{1, 2}, {3, 4}}, {0.25, 1}, {10, 30}}}, "ms"}))
            << text;
}

QByteArray npyClaiming(const QByteArray& shape) {
    const QByteArray header =
        "{'descr': '<f4', 'fortran_order': False, 'shape': (" + shape + ")}\n";
    return QByteArray("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header +
           "data";
}

QByteArray clonesOfClones() {
    QByteArray svg = R"(<svg><path id="g0" d="M0 0h1"/>)";
    for (int level = 1; level < 40; ++level)
        svg += QString(R"(<g id="g%1"><use href="#g%2"/><use href="#g%2"/></g>)")
                   .arg(level)
                   .arg(level - 1)
                   .toLatin1();
    return svg + "</svg>";
}

TEST(Refusals, NameTheCause) {
    const std::pair<QByteArray, const char*> cases[] = {
        {"time,U\n", "no rows of numbers"},
        {" \n\n# nothing\n", "only blank lines"},
        {"a=1 b=2\na=3 b=4\n", "line 2 is 'a=3 b=4'"},
        {"t (s),U\n0,1\n1,2\n2,3\n3,4\n4,5\n5,1.2.3\n6,4x4\n7,5y5\n", "line 7: '1.2.3'"},
        {"t (s),U\n0,1e300\n1,-1e300\n", "too large"},
        {QByteArray("PK\3\4\0\0xl/workbook.xml", 21), "truncated"},
        {"%PDF-1.7\n", "PDF"},
        {"MATLAB 5.0 MAT-file", "MATLAB"},
        {"<!DOCTYPE html><html><body>404</body></html>", "web page"},
        {"<gpx><trkpt lat='1' lon='2'/></gpx>", "not SVG, InkML"},
        {R"({"format": "recipe"})", "--recipe"},
        {QByteArray("\0\1\2\3\xf0\x91\x07\x10", 8).repeated(50), "--raw-type"},
        {"<svg>\n<path d='M0 0L", "line 2: the XML is truncated"},
        {"<svg>\n\n<path d='M0 0L5'/></svg>", "line 3: the path data ends"},
        {"<svg><g transform='spin(3)'/></svg>", "spin(3)"},
        {"<svg><text>a</text></svg>", "convert its text to paths"},

        {R"({"drawing":[[[null,2],[1,2]]]})", "a coordinate is missing"},
        {"<ink><trace>1 2, 3 x</trace></ink>", "not valid at 'x'"},
        {"{\"drawing\":[[[1],[1]]]}\n{\"drawing\":[[[1,2],[1]]]}", "line 2: a stroke has 2 x"},
        {npyClaiming("100000, 100000"), "holds only"},
        {"P5 20000 20000 255 abc", "holds only"},
        {"P5 30000 30000 255 abc", "limit of 500"},
        {"<svg><g id='a'><use href='#a'/></g></svg>", "refers to itself"},
        {clonesOfClones(), "limit of 10 million"},
        {"<svg>" + QByteArray("<g>").repeated(300) + QByteArray("</g>").repeated(300) + "</svg>",
         "limit of 200"},
        {QByteArray("[").repeated(300).repeated(9) + ']', "too deeply nested"},
    };
    for (const auto& test : cases)
        EXPECT_THAT(refusalOf([&] { readContent(test.first); }), HasSubstr(test.second));
}

TEST(Refusals, NameTheFileAndTheChoices) {
    const QTemporaryDir folder;
    EXPECT_THAT(refusalOf([&] { readPath(writtenTo(folder.filePath("a.wav"), {})); }),
                HasSubstr("a.wav: the file is empty"));
    EXPECT_THAT(refusalOf([&] { readPath(folder.filePath("b.csv")); }),
                HasSubstr("b.csv: there is no such file"));
    EXPECT_THAT(refusalOf([&] { readContent("t,U,I\n0,1,2\n1,0,3\n", {.channels = {"P"}}); }),
                HasSubstr("one of: U, I"));
}

TEST(Refusals, TooManySamplesAreNotRead) {
    const QTemporaryDir folder;
    QFile sparse(writtenTo(folder.filePath("long.cu8"), "ab"));
    ASSERT_TRUE(sparse.resize(qint64{3} << 30));
    EXPECT_THAT(refusalOf([&] { readPath(sparse.fileName()); }), HasSubstr("limit of 2^30"));
}

TEST(LongFiles, ReportProgressAndCanBeCancelled) {
    QByteArray wav("RIFF....WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0\4\0\x10\0data....",
                   44);
    constexpr quint32 bytes = 4'000'000;
    storeAs(bytes + 36, wav.data() + 4);
    storeAs(bytes, wav.data() + 40);
    for (const QByteArray& content :
         {QByteArray(wav + QByteArray(bytes, 1)),
          QByteArray("0.123456789012345\n").repeated(600'000),
          QByteArray("<Gesture>" + QByteArray(R"(<Point X="1" Y="2"/>)").repeated(1000) +
                     "</Gesture>")}) {
        double reached = 0;
        Progress progress{[&] { return reached > 0.3; }, [&](double share) { reached = share; }};
        EXPECT_THROW(readSourceFromBytes(content, {}, progress), Cancelled);
        EXPECT_LT(reached, 0.5);
    }
}

} // namespace
} // namespace phasor::test
