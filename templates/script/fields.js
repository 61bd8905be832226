// The kinds of control. Each has a field, which show() brings up to date with the view, and a
// test() that returns which values pass. admit(values) changes the view to let those pass.
/* global make, view, compile */
/* exported builders, menu */

// More check boxes or radio buttons than this would crowd the controls, and become a menu.
const MOST_CHOICES = { checkbox: 6, radio: 4 };

const labelled = (name, kind, label, field) =>
  make(name, { className: "control " + kind }, make("span", { className: "label" }, label), field);

function choices(type, { key, label, values }, isChosen, choose) {
  const inputs = values.map((value) => make("input", { type, name: key, value }));
  const labels = inputs.map((input) => make("label", {}, input, input.value));
  const field = labelled("div", type, label, make("div", { className: "choices" }, ...labels));

  field.setAttribute("role", "group");
  field.setAttribute("aria-label", label);
  field.addEventListener("change", () =>
    choose(values.filter((_, index) => inputs[index].checked)),
  );
  return { field, show: () => inputs.forEach((input) => (input.checked = isChosen(input.value))) };
}

function menu(label, names, chosenIndex, choose) {
  const select = make("select", {}, ...names.map((name) => make("option", {}, name)));
  select.addEventListener("change", () => choose(select.selectedIndex));
  return {
    field: labelled("label", "menu", label, select),
    show: () => (select.selectedIndex = chosenIndex()),
  };
}

// Check boxes keep the values that are hidden, and a menu the one that is not.
function toggles(description) {
  const { key, label, values } = description;
  if (values.length > MOST_CHOICES.checkbox) {
    const chosenIndex = () => values.indexOf(view.get(key)) + 1;
    const test = () => (value) => chosenIndex() === 0 || value === view.get(key);
    return {
      ...menu(label, ["All", ...values], chosenIndex, (index) => view.set(key, values[index - 1])),
      test,
    };
  }

  const hiddenKey = key + ".hide";
  const isChosen = (value) => !view.list(hiddenKey).includes(value);
  const choose = (chosen) =>
    view.set(hiddenKey, ...values.filter((value) => !chosen.includes(value)));
  return {
    ...choices("checkbox", description, isChosen, choose),
    key: hiddenKey,
    test: () => isChosen,
    admit: ([own]) => view.put(hiddenKey, ...view.list(hiddenKey).filter((value) => value !== own)),
  };
}

function oneOf(description) {
  const { key, label, values } = description;
  const chosenIndex = () => Math.max(values.indexOf(view.get(key)), 0);
  const isChosen = (value) => value === values[chosenIndex()];
  const admit = ([value]) => view.put(key, value === values[0] ? "" : value);
  const choose = (chosen) => {
    admit(chosen);
    view.commit();
  };
  return {
    ...(values.length > MOST_CHOICES.radio
      ? menu(label, values, chosenIndex, (index) => choose([values[index]]))
      : choices("radio", description, isChosen, choose)),
    test: () => isChosen,
    admit,
    emptiness: () => `“${values[chosenIndex()]}” has nothing that the filters above let through.`,
  };
}

function typedField(kind, { key, label }, properties) {
  const input = make("input", { spellcheck: false, autocapitalize: "off", ...properties });
  input.addEventListener("input", () => view.type(key, input.value));
  const show = () => {
    if (input.value !== view.get(key)) input.value = view.get(key);
    input.setAttribute("aria-invalid", !compile(input.value).isValid);
  };
  return { field: labelled("label", kind, label, input), show };
}

function filter(description) {
  const pattern = () => compile(view.get(description.key));
  return {
    ...typedField("filter", description, { type: "search", placeholder: "text or regex" }),
    test: () => pattern().matches,
    isSearching: () => view.get(description.key).trim() !== "",
    remark: () =>
      pattern().isValid ? "" : "Not a valid regular expression: matching it as plain text.",
  };
}

function minimum(description) {
  const { key, values } = description;
  const placeholder = values.reduce((a, b) => Math.min(a, b), Infinity);
  return {
    ...typedField("minimum", description, { type: "number", step: "any", placeholder }),
    test: () => (value) => !(Number(value) < parseFloat(view.get(key))),
  };
}

const builders = { toggles, switch: oneOf, filter, minimum };
