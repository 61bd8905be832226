// Builds the controls that a section asks for, and puts them near what they act on.
/* global all, make, isShown, view, builders, declaredValues, declaredSubjects, findSubjects,
   namedLists, sortMenu */
/* exported controls, addControls */

// Each is one of fields.js, with its key in the view and its subjects.
const controls = [];

// `lists` are the named things in the scope, which only a control of names looks through.
function buildControl(scope, name, { control: type, on: facet, label }, lists) {
  const key = `${name}.${facet}`;
  const values = declaredValues(scope, facet);
  if (values.length < 2) return [];

  const subjects = ["toggles", "filter"].includes(type)
    ? findSubjects(scope, facet, type === "filter", lists)
    : declaredSubjects(scope, facet);
  const control = {
    key,
    subjects,
    admit: () => view.put(key),
    ...builders[type]({ key, label, values }),
  };
  controls.push(control);
  view.watch(control.show);
  return [control];
}

function fieldsOf(own, className, ...others) {
  const status = make("p", { className: "status" });
  status.setAttribute("role", "status");
  view.watch(() => {
    const remarks = own.map(({ remark }) => (remark ? remark() : ""));
    const idle = own.find(({ subjects }) => !subjects.some(({ element }) => isShown(element)));
    if (idle) remarks.push(idle.emptiness ? idle.emptiness() : "Nothing matches.");
    status.textContent = [...new Set(remarks)].join(" ").trim();
  });
  return make("div", { className }, ...own.map(({ field }) => field), ...others, status);
}

// Switches stand just above their charts, and each source has its own.
function addSwitches(section, descriptions) {
  const selector = descriptions.map(({ on }) => `[data-facet-${on}]`).join();
  const blocks = selector ? all(section, selector) : [];
  const scopeOf = (block) => block.parentElement.closest("[data-facet-source]") || section;

  for (const scope of new Set(blocks.map(scopeOf))) {
    const name = scope === section ? section.id : (scope.querySelector("[id]") || section).id;
    const own = descriptions.flatMap((description) => buildControl(scope, name, description));
    if (own.length > 0) scope.querySelector(selector).before(fieldsOf(own, "fields switches"));
  }
}

// Where the screen is small the panel folds into one line, which says whether it hides anything.
function makePanel(section, own, sorter) {
  const summary = make("summary");
  const panel = make(
    "details",
    { className: "controls" },
    summary,
    fieldsOf(own, "fields", ...sorter),
  );
  const small = matchMedia("(max-width: 600px), (max-height: 500px)");
  const fold = () => (panel.open = !small.matches || panel.contains(document.activeElement));
  const show = () => {
    const count = own.filter(({ key }) => view.get(key)).length;
    summary.textContent = count > 0 ? `Filters: ${count} in use` : "Filters";
  };

  view.watch(show);
  small.addEventListener("change", fold);
  fold();
  return panel;
}

function addControls(placeholder) {
  const section = placeholder.parentElement;
  const wanted = all(placeholder, "[data-control]").map(({ dataset }) => dataset);
  const lists = namedLists(section);
  const own = wanted
    .filter(({ control }) => control in builders && control !== "switch")
    .flatMap((description) => buildControl(section, section.id, description, lists));
  const sorter = sortMenu(
    section,
    wanted.filter(({ control }) => !(control in builders)),
  );

  addSwitches(
    section,
    wanted.filter(({ control }) => control === "switch"),
  );
  if (own.length + sorter.length === 0) return;

  const panel = makePanel(section, own, sorter);
  const measure = () => section.style.setProperty("--controls-height", panel.offsetHeight + "px");
  placeholder.replaceWith(panel);
  new ResizeObserver(measure).observe(panel);
}
