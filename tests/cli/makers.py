"""Small files in the styles of many instruments and programs, each with its right reading."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta


def wave(i: int) -> float:
    return round(2 * math.sin(0.7 * i + 0.3) + 0.5, 3)


@dataclass
class Table:
    """`row` is a template of i, t, d (a date), v (the first channel) and w, or a function of i."""

    head: str
    row: str | Callable[[int], str]
    step: float | None
    channels: str
    warning: str = ""
    foot: str = ""
    unit: str = "s"
    encoding: str = "utf-8"
    commas: bool = False
    rows: int = 60

    def line(self, i: int) -> str:
        if callable(self.row):
            return self.row(i)
        t = i * (self.step or 1)
        date = datetime(2023, 12, 31, 23, 59, 50) + timedelta(seconds=t)
        text = self.row.format(i=i, n=i + 1, t=t, ms=t * 1e3, us=t * 1e6, d=date, v=wave(i),
                               w=wave(3 * i + 1), epoch=1.7e9 + t, epoch_ms=1.7e12 + t * 1e3,
                               epoch_ns=17 * 10**17 + round(t * 1e9))
        return text.replace(".", ",").replace("·", ".") if self.commas else text

    def content(self, rows: int | None = None) -> bytes:
        body = "".join(self.line(i) + "\n" for i in range(rows or self.rows))
        return (self.head + body + self.foot).encode(self.encoding)


def day(i: int, spelling: str) -> str:
    return (datetime(2021, 1, 1) + timedelta(days=i)).strftime(spelling)


MONTH = 365.25 * 86400 / 12
LABVIEW = ("LabVIEW Measurement\t\nWriter_Version\t2\nSeparator\tTab\nX_Columns\t{}\n"
           "Date\t2022/04/05\nTime\t10:11:12.5\n***End_of_Header***\t\n\t\n")
SEGMENT = ("Channels\t2\t\t\nSamples\t30\t30\t\nY_Unit_Label\tVolts\tVolts\t\n"
           "X_Dimension\tTime\tTime\t\nX0\t0.0E+0\t0.0E+0\t\nDelta_X\t0.002000\t0.002000\t\n"
           "***End_of_Header***\t\t\t\nX_Value\tVoltage_0\tVoltage_1\tComment\n")

TABLES = {
    # Oscilloscopes
    "yokogawa": Table(
        '"Header Size",15\n"Model Name","DLM2000"\n"Comment",""\n"BlockNumber",1,1\n'
        '"TraceName","CH1","CH2"\n"BlockSize",60,60\n"VUnit","V","A"\n'
        '"SampleRate",6250000.0,6250000.0\n"HResolution",1.6E-07,1.6E-07\n'
        '"HOffset",-1.0E-03,-1.0E-03\n"HUnit","s","s"\n"DisplayPointNo.",1,1\n'
        '"Date","2020/01/15","2020/01/15"\n"Time","10:20:30.12","10:20:30.12"\n\n',
        ",{v:.3E},{w:.3E}", 1.6e-7, "CH1 (V)|CH2 (A)"),
    "owon": Table(
        "Channel\t\t  :,CH1\nFrequency\t  :,F=1.2kHz\nPeriod\t  :,T=833us\nVertical pos\t  :,0.00mV\n"
        "Voltage per ADC value:,20.00mV\nTime interval\t  :,0.20uS\n\nindex,CH1_Voltage(mV)\n",
        "{i},{v}", 2e-7, "CH1_Voltage (mV)"),
    "hantek": Table("#CHANNEL:CH1\n#CLOCK=0.000001000S\n#SIZE=60\n#UNITS:V\n\n", "{v}", 1e-6,
                    "CH1 (V)", "CLOCK"),
    "rigol_increment_in_names": Table("CH1(V),CH2(V),t0 =-3e-04, tInc = 5e-07,\n", "{v:+e},{w:+e},,",
                                      5e-7, "CH1 (V)|CH2 (V)"),
    "rohde_schwarz": Table("in s,C1 in V,C2 in V\n", "{t:.4E},{v:.4E},{w:.4E}", 4e-9,
                           "C1 (V)|C2 (V)"),
    "tektronix_with_units_beside": Table(
        "", lambda i: ['"Record Length",60,"Points"', '"Sample Interval",4E-10,s',
                       '"Trigger Point",30,"Samples"', '"Trigger Time",0.2,s', '"",,',
                       '"Horizontal Offset",-1.2E-8,s', ",,"][min(i, 6)]
        + f",{(i - 30) * 4e-10:.8E},{wave(i)}", 4e-10, "column 5"),
    "gw_instek": Table("Format,1.0B,\nMemory Length,60,\nSource,CH1,\nVertical Units,V,\n"
                       "Horizontal Units,S,\nSampling Period,2.000e-06,\nWaveform Data,\n",
                       "{t:.6e},{v},", 2e-6, "CH1 (V)"),
    "keysight_infiniium": Table("Revision:,0\nType:,interpolation\nPoints:,60\nXInc:,2.5E-11\n"
                                "XOrg:,-1E-9\nX Units:,second\nY Units:,Volt\nData:\n",
                                "{v:.5E}", 2.5e-11, "column 1 (V)"),
    "picoscope_german": Table("Zeit;Kanal A;Kanal B\n(us);(V);(mV)\n\n", "{us:.8f};{v};{w}", 8e-7,
                              "Kanal A (V)|Kanal B (mV)", commas=True),
    "units_in_cells": Table("Time,CH1\n", lambda i: f"{i * 50}us,{wave(i)}V" if i < 20
                            else f"{i * 0.05:.2f}ms,{wave(i)}V", 5e-5, "CH1 (V)"),
    "saleae": Table("Time [s],Channel 0\n", "{t:.9f},{v}", 2e-8, "Channel 0"),
    "moku": Table("% Moku:Go Data Logger\n% Acquisition rate: 1.0000000000e+03 Hz\n"
                  "% Time (s), Input 1 (V), Input 2 (V)\n", "{t:.10e}, {v:.10e}, {w:.10e}", 1e-3,
                  "Input 1 (V)|Input 2 (V)"),
    # Loggers
    "campbell": Table('"TOA5","Site","CR1000","123","Std.32","CPU:a.CR1","77","Fast"\n'
                      '"TIMESTAMP","RECORD","Ux","Ts"\n"TS","RN","m/s","Deg C"\n"","","Smp","Avg"\n',
                      '"{d}",{i},{v},{w}', 0.1, "Ux (m/s)|Ts (Deg C)"),
    "hobo": Table('"Plot Title: 2077"\n"#","Date Time, GMT-05:00","Temp, °C","Coupler"\n',
                  "{n},{d:%m/%d/%y %I:%M:%S %p},{v},", 1800, "Temp (°C)"),
    "graphtec": Table("Model,GL840\nSampling interval,200ms\nTotal data points,60\nData\n"
                      "Number,Date&Time,ms,CH1,CH2\nNO.,Time,ms,mV,degC\n",
                      lambda i: f"{i + 1},2020/03/04 10:00:{i // 5:02},{i % 5 * 200},{wave(i):+},"
                      f"{wave(2 * i):+}", 0.2, "CH1 (mV)|CH2 (°C)"),
    "date_and_clock_apart": Table("Datum;Uhrzeit;Temperatur [°C]\n", "{d:%d·%m·%Y;%H:%M:%S};{v}", 5,
                                  "Temperatur (°C)", encoding="cp1252", commas=True),
    "clock_past_midnight": Table("time,level\n", "{d:%H:%M:%S.%f},{v}", 0.25, "level"),
    "whole_second_stamps": Table("time,level\n", "{d:%Y-%m-%d %H:%M:%S},{v}", 0.25, "level",
                                 rows=400),
    "buoy": Table("#YY  MM DD hh mm  WVHT   DPD\n#yr  mo dy hr mn     m   sec\n",
                  "{d:%Y %m %d %H %M} {v:6} {w:6}", 1800, "WVHT (m)|DPD (s)"),
    "arduino_millis": Table("Initializing SD card...done.\nmillis,ax\n", "{ms:.0f},{v}", 0.02, "ax"),
    "arduino_monitor": Table("", "{d:%H:%M:%S.%f} -> {v}", 0.5, "column 3"),
    "openbci": Table("%OpenBCI Raw EEG Data\n%Number of channels = 2\n%Sample Rate = 250 Hz\n"
                     "Sample Index, EXG Channel 0, EXG Channel 1\n",
                     lambda i: f"{i % 32}.0, {wave(i)}, {wave(2 * i)}", 0.004,
                     "EXG Channel 0|EXG Channel 1"),
    "biopac": Table("a.acq\n0.5 msec/sample\n2 channels\nECG\nmV\nRSP\nVolts\nCH1\tCH2\t\n",
                    "{v}\t{w}\t", 5e-4, "CH1|CH2"),
    "labchart": Table("Interval=\t0.001 s\nChannelTitle=\tPulse\tFlow\nRange=\t10.000 V\t2.000 V\n",
                      "{t:.3f}\t{v}\t{w}", 1e-3, "Pulse|Flow"),
    "physionet": Table("'Elapsed time','MLII','V5'\n'hh:mm:ss.mmm','mV','mV'\n",
                       "'0:{t:06.3f}',{v},{w}", 1 / 360, "MLII (mV)|V5 (mV)", rows=721),
    "one_row_a_sensor": Table("time_s,sensor,value\n", lambda i: f"{i / 10},acc,{wave(i)}\n"
                              f"{i / 10},gyro,{wave(2 * i)}", 0.1, "value acc|value gyro", "2 runs"),
    "profilometer": Table("Scan Length,30 um\nLateral (µm),Height (nm)\n", "{t},{v}", 0.5,
                          "Height (nm)", unit="µm", encoding="cp1252"),
    # Phones
    "sensor_logger": Table("time,seconds_elapsed,z,y,x\n", "{epoch_ns},{t:.4f},{v},{w},{w}", 0.01,
                           "z|y|x"),
    "epoch_nanoseconds": Table("timestamp,x,y,z\n", "{epoch_ns},{v},{w},{w}", 0.005, "x|y|z"),
    "epoch_milliseconds": Table("", "{epoch_ms:.0f},{v}", 0.02, "column 2", warning="since 1970"),
    "epoch_seconds": Table("unix_time,p\n", "{epoch:.3f},{v}", 0.001, "p"),
    "physics_toolbox": Table("time;gFx;gFy;\n", lambda i: f"14:02:{i // 50:02}:{i % 50 * 20:03};"
                             f"{wave(i)};{wave(2 * i)};".replace(".", ","), 0.02, "gFx|gFy"),
    "android_uptime": Table("timestamp,ax\n", lambda i: f"{123456789012345 + i * 20000000},{wave(i)}",
                            0.02, "ax", "nanoseconds"),
    "iso_with_zone": Table("when,hr\n", "{d:%Y-%m-%dT%H:%M:%S}+05:30,{v}", 2, "hr"),
    # Spreadsheets
    "excel_unicode_text": Table("Zeit in ms\tKraft in N\n", "{ms:.1f}\t{v}", 5e-4, "Kraft (N)",
                                encoding="utf-16", commas=True),
    "excel_with_totals": Table("sep=;\nTrial 4;;\n;;\nt/s;U/V;Note\n", "{t:.2f};{v};", 0.05, "U (V)",
                               "Mean", foot=";;\nMean;0,5;\n;;\n", commas=True),
    "excel_minutes": Table("Time,Speed\n", lambda i: f"{(7190 + i) // 120 % 60:02}:"
                           f"{(7190 + i) % 120 / 2:04.1f},{wave(i)}", 0.5, "Speed"),
    "quoted_decimal_commas": Table("t,U\n", lambda i: f'"{i / 4}";"{wave(i)}"'.replace(".", ",")
                                   .replace(";", ","), 0.25, "U"),
    "offset_from_the_corner": Table(",,,\n,My data,,\n,Time (min),Level,\n", ",{i},{v},", 60, "Level"),
    "newest_first": Table("Date,Close\n", lambda i: f"{day(59 - i, '%m/%d/%Y')},{wave(59 - i)}",
                          86400, "Close", "backwards"),
    "day_first": Table("Date,Flow\n", lambda i: f"{day(i, '%d/%m/%Y')},{wave(i)}", 86400, "Flow"),
    "month_names": Table("Date,Flow\n", lambda i: f'"{day(i, "%b %d, %Y")}",{wave(i)}', 86400, "Flow"),
    "packed_dates": Table("DATE,TAVG\n", lambda i: f"{day(i, '%Y%m%d')},{wave(i)}", 86400, "TAVG"),
    "first_of_each_month": Table("Date,Sales\n", lambda i: f"{i % 12 + 1}/1/{2001 + i // 12},"
                                 f"{wave(i)}", MONTH, "Sales"),
    "year_and_month": Table("Year,Month,Anomaly\n", lambda i: f"{1990 + i // 12},{i % 12 + 1},"
                            f"{wave(i)}", MONTH, "Anomaly"),
    "years": Table("YEAR,SUNACTIVITY\n", lambda i: f"{1700 + i},{wave(i)}", 12 * MONTH,
                   "SUNACTIVITY"),
    "serial_dates": Table("Date,Level\n", lambda i: f"{44197 + i / 24:.9f},{wave(i)}", 3600, "Level",
                          "count of days"),
    "markdown": Table("| t (s) | U (V) |\n|---|---|\n", "| {t:.1f} | {v} |", 0.1, "U (V)"),
    "blocks_side_by_side": Table("Run 1,,,Run 2,\nTime (s),F (N),,Time (s),F (N)\n",
                                 "{t:.2f},{v},,{t:.2f},{w}", 0.02, "F (N)|F 2 (N)"),
    "one_column_of_decimal_commas": Table("Spannung\n", "{v}", None, "Spannung", commas=True),
    # LabVIEW, MATLAB, Python and simulators
    "labview_segments": Table(LABVIEW.format("No") + SEGMENT, lambda i: ("\t\n" + SEGMENT) * (i == 30)
                              + f"\t{wave(i)}\t{wave(2 * i)}", 0.002, "Voltage_0 (V)|Voltage_1 (V)",
                              "not rows of data"),
    "labview_x_columns": Table(LABVIEW.format("Multi") + "X_Value\tA\tX_Value\tB\tComment\n",
                               "{t:.6f}\t{v}\t{t:.6f}\t{w}", 0.002, "A|B"),
    "labview_graph": Table("Time - Plot 0\tAmplitude - Plot 0\tTime - Plot 1\tAmplitude - Plot 1\n",
                           "{t:.3f}\t{v}\t{t:.3f}\t{w}", 1e-3,
                           "Amplitude - Plot 0|Amplitude - Plot 1"),
    "matlab_ascii": Table("", "  {t:15.7e} {v:15.7e}", 1 / 8192, "column 2", "time in seconds"),
    "matlab_timetable": Table("Time,Var1\n", "{t:g} sec,{v}", 0.125, "Var1"),
    "matlab_row_vectors": Table(",".join(str(i / 8) for i in range(60)) + "\n", lambda _: ",".join(
        str(wave(i)) for i in range(60)), 0.125, "column 2", "along the rows", rows=1),
    "octave": Table("# Created by Octave\n# name: x\n# type: matrix\n# rows: 60\n# columns: 1\n",
                    " {v}", None, "column 1"),
    "numpy_savetxt": Table("# time (ms) voltage (mV)\n", "{ms:.18e} {v:.18e}", 1e-4, "voltage (mV)"),
    "pandas_index": Table(",t,x\n", "{i},{t:.2f},{v}", 0.01, "x"),
    "pandas_unnamed": Table(",0,1\n", "{i},{v},{w}", None, "0|1"),
    "r_table": Table('"time" "y"\n', '"{n}" {t} {v}', 0.5, "y"),
    "fortran": Table("   TIME(S)      DISP(M)\n", lambda i: f"  {i / 100:.5E}  {wave(i):.5E}"
                     .replace("E", "D"), 0.01, "DISP(M)"),
    "ltspice_steps": Table("time\tV(out)\n", lambda i: f"Step Information: R={i}K  (Run: 1/2)\n"
                           * (i % 60 == 0) + f"{i % 60 * 1e-6:e}\t{wave(i):e}", 1e-6,
                           "V(out) run 1|V(out) run 2", "2 runs", rows=120),
    "audacity": Table("a.txt   1 channel (mono)\nSample Rate: 44100 Hz. Sample values on linear "
                      "scale.\nLength processed: 60 samples 0.00136 seconds.\n\n\n", "{v:.5f}",
                      1 / 44100, "column 1"),
    "sox": Table("; Sample Rate 8000\n; Channels 1\n", " {t:15.8g} {v:15.8g} ", 1 / 8000, "column 2"),
    "ros": Table("sec,nanosec,v\n", lambda i: f"{1712345678 + i // 8},{i % 8 * 125000000},{wave(i)}",
                 0.125, "v"),
    "python_logging": Table("", lambda i: f"2024-01-01 10:00:{i // 4:02},{i % 4 * 250:03},{wave(i)}",
                            0.25, "column 3"),
    "python_ctime": Table("t,v\n", "{d:%a %b %d %H:%M:%S %Y},{v}", 1, "v"),
    "pandas_timedelta": Table("t,v\n", "0 days 00:00:{t:09.6f},{v}", 0.25, "v"),
    "python_list": Table("[", lambda _: ", ".join(str(wave(i)) for i in range(60)) + "]", None,
                         "column 1", "along the rows", rows=1),
    "day_of_year": Table("year,doy,v\n", lambda i: f"{2001 + (340 + i) // 365},{(340 + i) % 365 + 1},"
                         f"{wave(i)}", 86400, "v"),
    "packed_clock": Table("Date,Time,v\n", "{d:%Y-%m-%d,%H%M},{v}", 1800, "v", "HHMM"),
    "strong_motion": Table("ACCELERATION IN G\nNPTS=   60, DT= .0050 SEC\n", lambda i: "".join(
        f"{wave(5 * i + k):15.7E}" for k in range(5)), 0.005, "column 1", "one channel", rows=12),
    "accelerometer_axes": Table("X-axis,Y-axis,Z-axis\n", "{v},{w},{w}", None, "X-axis|Y-axis|Z-axis"),
    "buffer_padded_with_zeros": Table("t,v\n", "{t:.1f},{v}", 0.1, "v run 1", "stands still",
                                      foot="0,0\n" * 20),
    "russian": Table("Время, мс;U\n", "{ms:.1f};{v}", 1e-4, "U", commas=True),
    "time_in_the_last_column": Table("", "{v},{t:.2f}", 0.01, "column 1", "time in seconds"),
    "no_axis": Table("left,right\n", "{v},{w}", None, "left|right"),
    "temperature_is_not_time": Table("T,RH\n", "{v},{w}", None, "T|RH"),
    "intervals_are_not_time": Table("RR (ms),HR\n", "{v},{w}", None, "RR (ms)|HR"),
}


@dataclass
class Drawing:
    text: str
    closed: list[bool]
    box: tuple[float, float, float, float]  # left, top, right, bottom
    length: float
    warning: str = ""


def svg(body: str, attributes: str = 'viewBox="0 0 100 100"') -> str:
    return (f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f"{attributes}>{body}</svg>")


TURN = 2 * math.pi
DRAWINGS = {
    "illustrator": Drawing(
        '<?xml version="1.0" encoding="iso-8859-1"?>\n<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" '
        '"svg11.dtd" [<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">]>\n' + svg(
            '<style type="text/css"><![CDATA[.st0{display:none;} .st1,.st2{fill:none;stroke:#000}]]>'
            '</style><switch><foreignObject requiredExtensions="&ns_ai;"/><g i:extraneous="self">'
            '<g class="st0"><rect width="99" height="99"/></g>'
            '<polygon class="st2" points="10,10 40,10\n\t40,50 "/></g></switch>',
            'xmlns:i="&ns_ai;" x="0px" width="100px"'), [True], (10, 10, 40, 50), 120),
    "inkscape_layers": Drawing(
        svg('<defs><marker id="m"><path d="M0 0h500"/></marker></defs><g style="display:none">'
            '<path d="M0 0h900"/></g><g transform="translate(10)"><path sodipodi:cx="5" '
            'transform="scale(2)rotate(90,5,5)" d="m 0,0 10,0 0,5"/></g><text>a</text>',
            'width="210mm" viewBox="0 0 210 297"'), [False], (20, 0, 30, 20), 30),
    "minified_icon": Drawing(
        svg('<path d="M0 0h24v24H0z" fill="none"/><path d="M12 2a10 10 0 100 20 10 10 0 000-20z"/>'),
        [True], (2, 2, 22, 22), 10 * TURN),
    "hidden_by_style": Drawing(
        svg('<style>g.guides rect{display:none} .h{display:none !important}</style><path d="M0 0h5"/>'
            '<g class="guides"><rect width="9" height="9"/></g><rect width="9" height="9" class="h"/>'
            '<rect width="9" height="9" opacity="0"/><rect width="9" height="9" visibility="collapse"/>'),
        [False], (0, 0, 5, 0), 5),
    "transform_origin": Drawing(
        svg('<rect x="10" y="10" width="20" height="10" transform="rotate(90)" transform-origin="50 50"/>'),
        [True], (80, 10, 90, 30), 60),
    "stretched_page": Drawing(
        svg('<rect width="10" height="10"/>',
            'width="200" height="100" viewBox="0 0 100 100" preserveAspectRatio="none"'),
        [True], (0, 0, 20, 10), 60),
    "path_with_an_error": Drawing(svg('<path d="M0 0L30 40L90"/>'), [False], (0, 0, 30, 40), 50, "as far as"),
    "ink_resolution": Drawing(
        '<ink><context><inkSource><traceFormat><channel name="X" units="cm"/><channel name="Y" units="cm"/>'
        '</traceFormat><channelProperties>'
        '<channelProperty channel="X" name="resolution" value="1000" units="1/cm"/>'
        '<channelProperty channel="Y" name="resolution" value="2000" units="1/cm"/></channelProperties>'
        '</inkSource></context><trace>0 0,1000 0,1000 2000</trace></ink>', [False], (0, 0, 1000, 1000), 2000),
    "terse_numbers": Drawing(svg('<path d="M.5.5l3-4-3e0 4e+0"/>'), [False], (0.5, -3.5, 3.5, 0.5), 10),
    "shapes": Drawing(
        svg('<circle cx="50%" cy="50" r="10"/><ellipse cx="5" cy="5" rx="5" ry="5"/>'
            '<rect x="10" y="70" width="30" height="20" rx="5"/><line x2="1in" stroke="red"/>'),
        [True, True, True, False], (0, 0, 96, 90), 20 * TURN + 60 + 96),
    "smooth_curves": Drawing(svg('<path d="M0 0Q10 20 20 0T40 0M0 0C0 0 5 0 10 0S20 0 20 0"/>'),
                             [False, False], (0, -10, 40, 10), 2 * 29.5789 + 20),
    "arc_too_small": Drawing(svg('<path d="M0 0A1 1 0 0 1 20 0"/>'), [False], (0, -10, 20, 0), 5 * TURN),
    "large_arc": Drawing(svg('<path d="M10 0A10 10 30 1 1 0-10"/>'), [False], (-10, -10, 10, 10),
                         7.5 * TURN),
    "relative_after_close": Drawing(svg('<path d="m10 10h3v4zm10 0h3v4z"/>'), [True, True],
                                    (10, 10, 23, 14), 24),
    "clones": Drawing(
        svg('<symbol id="s" viewBox="0 0 1 1"><path d="M0 0H1"/></symbol><defs><path id="p" '
            'd="M0 0v10"/></defs><use xlink:href="#s" x="5" y="5" width="40" height="20"/>'
            '<use href="#p" x="1" transform="skewX(45)"/>'), [False, False], (1, 0, 35, 10),
        20 + math.sqrt(200)),
    "inkml_differences": Drawing(
        '<ink xmlns="http://www.w3.org/2003/InkML"><traceFormat><channel name="T"/><channel name="X"/>'
        '<channel name="Y"/><intermittentChannels><channel name="B1"/></intermittentChannels>'
        "</traceFormat><trace>0 10 10 T,'5'3'4,\"0\"3\"4 F,* * *,!20!28!34</trace>"
        '<trace type="penUp">0 0 0</trace></ink>', [False], (10, 10, 28, 34), 30),
    "gesture_multistroke": Drawing(
        '<Gesture Name="T"><Stroke index="1"><Point X="0" Y="0" T="1"/><Point X="8" Y="0" T="9"/>'
        '</Stroke><Stroke index="2"><Point X="4" Y="0" T="20"/><Point X="4" Y="6,5" T="30"/></Stroke>'
        "</Gesture>", [False, False], (0, 0, 8, 6.5), 14.5),
    "quickdraw_simplified": Drawing(
        '{"word":"a","drawing":[[[0,30],[0,40]],[[7],[7]]]}\n{"drawing":[[[1,2],[5,5]]]}\n',
        [False] * 3, (0, 0, 30, 40), 51),
    "signature_pad": Drawing(
        '[{"penColor":"black","points":[{"time":1,"x":1,"y":2,"pressure":0.5},'
        '{"time":9,"x":4,"y":6,"pressure":0.7}]}]', [False], (1, 2, 4, 6), 5),
    "table_with_strokes": Drawing("stroke;X [mm];Y [mm]\na;0;0\na;1,5;2\nb;3;3\nb;3;4\n",
                                  [False, False], (0, 0, 3, 4), 3.5),
    "table_with_pen_state": Drawing("t,x,y,pen_down\n0,0,0,1\n1,3,4,1\n2,9,9,0\n3,5,5,1\n4,5,6,1\n",
                                    [False, False], (0, 0, 5, 6), 6),
    "table_with_blank_lines": Drawing("# x y\n0 0\n3 4\n\n5 5\n5 6\n", [False, False], (0, 0, 5, 6), 6,
                                      "lifts"),
}
