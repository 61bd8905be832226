<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/perfolio">
    <file>styles/page.css</file>
    <file>styles/theme.ini</file>
    <file>templates/flame.js</file>
    <file>templates/index.html</file>
    <file>templates/page.html</file>
    <file>templates/page.js</file>
  </gresource>
</gresources>
