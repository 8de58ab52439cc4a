// Makes what scrolls sideways a tab stop, and only while it does.

const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

export function keepScrollersReachable(root) {
  const selector = ":is(pre, .scroll, .prose, .prose table, .math.block):not([tabindex])";
  for (const element of root.querySelectorAll(selector)) observer.observe(element);
}
