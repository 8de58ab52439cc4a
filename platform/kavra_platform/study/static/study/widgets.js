// The function that sets up a question, by its type. Each type's widget.js adds its own, and a page
// loads those scripts before lesson.js.
export const widgets = new Map();
