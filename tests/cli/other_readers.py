"""What programs other than Phasor find in a file, besides its samples."""

import csv
import json
import re
import subprocess

import numpy as np
import tifffile

# Where things lie in the file, and what is made from the samples.
PLACES = re.compile(
    r"^(SourceFile|ExifTool:|System:|Composite:)|:(Strip|Tile)(Offsets|ByteCounts)$"
    r"|:Thumbnail(Offset|Length|Image|TIFF)$|^FLAC:(MD5|FrameSize|BlockSize|Padding|SeekTable)|:Vendor$")
TIFF_PLACES = {"StripOffsets", "StripByteCounts", "TileOffsets", "TileByteCounts"}


def exiftool(*paths):
    """Every tag of each file, by group and name."""
    listing = subprocess.run(["exiftool", "-json", "-a", "-G1", "-u", "-n", "-b", "-@", "-"],
                             input="\n".join(map(str, paths)), capture_output=True, text=True).stdout
    return [{key: value
             for key, value in tags.items() if not PLACES.search(key)} for tags in json.loads(listing)]


def tiff_tags(path):
    with tifffile.TiffFile(path) as tiff:
        tags = {
            f"{number}:{tag.name}":
            repr(tag.value.tolist() if isinstance(tag.value, np.ndarray) else tag.value)
            for number, page in enumerate(tiff.pages) for tag in page.aspage().tags
            if tag.name not in TIFF_PLACES}
        return tags | {"series": [(series.axes, series.shape, series.dtype) for series in tiff.series],
                       "order": tiff.byteorder, "big": tiff.is_bigtiff}


def ffprobe(path):
    found = json.loads(
        subprocess.run(["ffprobe", "-v", "error", "-of", "json", "-show_format", "-show_streams", path],
                       capture_output=True, check=True).stdout)
    facts = {"format": found["format"]["format_name"]}
    for name, part in [("file", found["format"]), *enumerate(found["streams"])]:
        facts |= {f"{name}:{key.lower()}": value for key, value in part.get("tags", {}).items()}
        facts |= {f"{name}:{key}": part[key] for key in
                  ("codec_name", "sample_rate", "channels", "channel_layout", "bits_per_sample",
                   "bits_per_raw_sample", "width") if key in part}
    return facts | {"bit_rate": int(found["streams"][0].get("bit_rate", 0))}


def decoded(path):
    """FFmpeg's samples, with the channels in WAV's order."""
    samples = subprocess.run(["ffmpeg", "-v", "error", "-i", path, "-map", "0:a", "-f", "f64le", "-"],
                             capture_output=True, check=True).stdout
    return np.frombuffer(samples).reshape(-1, ffprobe(path)["0:channels"])


def differences(before, after):
    return {key: (before.get(key), after.get(key)) for key in before.keys() | after.keys()
            if before.get(key) != after.get(key)}


def cells(path):
    """The rows of a table, split at the commonest separator of its last lines."""
    text = path.read_bytes().decode("latin-1")
    lines = re.split(r"\r\n|\r|\n", text)
    separator = next((one for one in "\t;," if all(one in line for line in lines[-9:-4])), None)
    return list(csv.reader(lines, delimiter=separator)) if separator else [line.split() for line in lines]
