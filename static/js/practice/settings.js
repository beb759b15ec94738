// Settings to and from a form's fields, by name.

/** Fill in the fields that `values` has a value for. One that is being typed in keeps its caret. */
export function showSettings(form, values) {
  for (const field of form.querySelectorAll("[name]")) {
    const value = values[field.name];
    if (field.type === "checkbox") field.checked = value.includes(field.value);
    else if (value !== undefined && field.value !== String(value)) field.value = value;
  }
}

/** One field as a setting. What is not a whole number goes as typed, for the server to refuse. */
export function settingOf(field) {
  const { name, value, type, form } = field;
  if (type === "checkbox") return { [name]: new FormData(form).getAll(name) };
  if (name === "learn_bias") return { [name]: value === "true" };
  return { [name]: type === "number" && /^\d+$/.test(value) ? Number(value) : value };
}
