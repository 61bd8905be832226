<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/perfolio">
    <file>styles/explore.css</file>
    <file>styles/page.css</file>
    <file>styles/theme.ini</file>
    <file>templates/index.html</file>
    <file>templates/page.html</file>
    <file>templates/script/controls.js</file>
    <file>templates/script/dom.js</file>
    <file>templates/script/facets.js</file>
    <file>templates/script/fields.js</file>
    <file>templates/script/flame.js</file>
    <file>templates/script/folds.js</file>
    <file>templates/script/hiding.js</file>
    <file>templates/script/legend.js</file>
    <file>templates/script/links.js</file>
    <file>templates/script/main.js</file>
    <file>templates/script/matching.js</file>
    <file>templates/script/readout.js</file>
    <file>templates/script/rows.js</file>
    <file>templates/script/sorting.js</file>
    <file>templates/script/stops.js</file>
    <file>templates/script/view.js</file>
  </gresource>
</gresources>
