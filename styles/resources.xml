<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/perfolio">
    <file>styles/theme.ini</file>
  </gresource>
</gresources>
