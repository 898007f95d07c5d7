"""The Debian package holds a program that does its job outside the checkout."""

import os
import subprocess

from conftest import ROOT


def output_of(*command):
    return subprocess.check_output(command, text=True)


def test_the_package_is_whole_and_works(phasor, tmp_path):
    build = os.environ.get("PHASOR_BUILD", ROOT / "build")
    output_of("cpack", "--config", f"{build}/CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("phasor_*.deb")
    dependencies = output_of("dpkg-deb", "--field", package, "Depends")
    for name in ("libqt6widgets6", "libqcustomplot", "libfftw3-single3", "libsndfile1", "qt6-qpa-plugins"):
        assert name in dependencies

    output_of("dpkg-deb", "--extract", package, tmp_path)
    share = tmp_path / "usr/share"
    output_of("desktop-file-validate", share / "applications/org.phasor.Phasor.desktop")
    output_of("appstreamcli", "validate", "--no-net", share / "metainfo/org.phasor.Phasor.metainfo.xml")
    assert (share / "icons/hicolor/scalable/apps/org.phasor.Phasor.svg").is_file()
    assert (share / "mime/packages/org.phasor.Phasor.xml").is_file()

    phasor.path = str(tmp_path / "usr/bin/phasor")
    phasor("demo", "-o", "demo")
    phasor("filter", "demo/signal.csv", "--lowpass", "40", "--engine", "fragment", "-o", "clean.csv")
    assert phasor.json("peaks", "clean.csv")["peaks"][0]["frequency"] < 40
    manual = (share / "man/man1/phasor.1").read_text()
    listing = phasor("--help").stdout.split("Subcommands:")[1]
    commands = [line.split()[0] for line in listing.strip().splitlines()]
    assert [command for command in commands if command not in manual] == []
