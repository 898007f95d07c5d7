<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.phasor.Phasor</id>
  <name>Phasor</name>
  <summary>Interactive spectral analysis of pictures, signals and pen strokes</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Phasor shows the spectrum of a picture, a signal or a pen stroke. Mask frequencies, and the
      result follows live: halftone and scan lines leave a picture, hum and noise leave a recording,
      and a shaky stroke becomes smooth without shrinking.
    </p>
  </description>
  <launchable type="desktop-id">org.phasor.Phasor.desktop</launchable>
  <provides>
    <binary>phasor</binary>
    <mediatype>application/x-phasor-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
