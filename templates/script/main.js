// Sets the parts up in the order in which they are drawn. The page is complete without them.
/* global all, make, view, addControls, enlivenTable, hideFiltered, enlivenFold, enlivenRows,
   enlivenLegend, enlivenFlame, enlivenPicture, addReadout, addLinks, arrive */

function addThemeButton(header) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (view.get("theme") ? view.get("theme") === "dark" : system.matches);
  const other = () => (isDark() ? "light" : "dark");
  const button = make("button", { type: "button", className: "theme" });
  const show = () => {
    const { dataset } = document.documentElement;
    button.textContent = isDark() ? "Light theme" : "Dark theme";
    if (view.get("theme")) dataset.theme = view.get("theme");
    else delete dataset.theme;
  };

  button.addEventListener("click", () => view.set("theme", isDark() === system.matches && other()));
  system.addEventListener("change", show);
  view.watch(show);
  header.prepend(button);
}

function addResetButton() {
  const button = make("button", { type: "button", className: "reset" }, "Reset view");
  button.addEventListener("click", () => {
    view.settings = new URLSearchParams();
    view.commit();
  });
  view.watch(() => (button.hidden = view.settings.toString() === ""));
  document.body.append(button);
}

// Rows must be in their tables before it is known which tables are empty; all else follows that.
const tables = [];
view.watch(() => tables.forEach((draw) => draw()));
view.watch(hideFiltered);
all(document, "section > .controls").forEach(addControls);
tables.push(...all(document, "figure.table").map(enlivenTable));
all(document, "details.group").forEach(enlivenFold);
all(document, "figure.chart").forEach((chart) => {
  const pictures = all(chart, "svg");
  pictures.filter((svg) => svg.querySelector("[data-strip]")).forEach(enlivenRows);
  pictures.forEach(enlivenPicture);
  enlivenLegend(chart);
  if (chart.querySelector("[data-flame]")) enlivenFlame(chart);
});
all(document, "body > header").forEach(addThemeButton);
addReadout();
addResetButton();
addLinks();
arrive();
