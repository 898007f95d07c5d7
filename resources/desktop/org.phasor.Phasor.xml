<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-phasor-project">
    <comment>Phasor project</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.phasor.Phasor"/>
    <glob pattern="*.phasor"/>
  </mime-type>
</mime-info>
